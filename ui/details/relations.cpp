#include "ui/details/relations.h"

#include "services/access/capabilities.h"
#include "services/access/reports.h"
#include "services/core/text.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"

namespace tw {

QList<Relation> relationsOf(const Record& record) {
    QList<Relation> relations;
    const auto add = [&](const QString& title, const QStringList& names, const QStringList& idColumns,
                         const QStringList& columns, bool newestFirst = false) {
        const Query query{.streams = streams(names),
                          .filters = {{idColumns, Filter::Test::Equals, record.id()}},
                          .sort = newestFirst ? QString() : columns.first(),
                          .descending = newestFirst};
        relations.append({title, query, columns});
    };
    const QString& name = record.stream().name;
    const QStringList connection{"name", "user_name"};
    const QStringList task{"frequency", "next_run_at", "consecutive_failed_count"};
    if (name == "workbooks") {
        add(Tr::tr("Views"), {"views"}, {"workbook_id"}, {"name", "total_view_count"});
        add(Tr::tr("Connections"), {"workbook_connections"}, {"parent_id"}, connection);
    } else if (name == "views") {
        add(Tr::tr("Custom"), {"custom_views"}, {"view_id"}, {"name", "owner_name"});
        add(Tr::tr("Subscriptions"), {"subscriptions"}, {"content_id"}, {"name", "user_name"});
    } else if (name == "datasources") {
        add(Tr::tr("Connections"), {"datasource_connections"}, {"parent_id"}, connection);
        add(Tr::tr("Refreshes"), {"extract_refresh_tasks"}, {"datasource_id"}, task);
    } else if (name == "flows") {
        add(Tr::tr("Connections"), {"workbook_connections"}, {"parent_id"}, connection);
        add(Tr::tr("Runs"), {"flow_runs"}, {"flow_id"}, {"started_at", "status"});
    } else if (name == "users") {
        add(Tr::tr("Groups"), {"group_users"}, {"id"}, {"group_name"});
        add(Tr::tr("Content"), {"projects", "workbooks", "datasources", "flows", "custom_views"}, {"owner_id"},
            {"name", "project_path"});
        add(Tr::tr("Subscriptions"), {"subscriptions"}, {"user_id"}, {"name", "frequency"});
    } else if (name == "groups") {
        add(Tr::tr("Members"), {"group_users"}, {"parent_id"}, {"user_name", "site_role"});
        add(Tr::tr("Rules"), {"permissions"}, {"grantee_id"}, {"parent_name", "allowed", "denied"});
    } else if (name == "group_sets") {
        add(Tr::tr("Groups"), {"groups"}, {"id"}, {"name", "user_count"});
        relations.last().query.filters = {{{"id"}, Filter::Test::OneOf, record.value("group_ids")}};
    } else if (name == "schedules") {
        add(Tr::tr("Runs these"), {"extract_refresh_tasks", "flow_tasks", "subscriptions"}, {"schedule_id"}, {"name"});
    }
    if (name == "formulas") {
        const auto addAlike = [&](const QString& title, const char* key, const QStringList& columns) {
            add(title, {"formulas"}, {key}, columns);
            relations.last().query.filters.first().value = record.value(key);
        };
        addAlike(Tr::tr("Same name"), "name", {"formula", "datasource"});
        addAlike(Tr::tr("Same formula"), "gist", {"name", "datasource"});
    }
    if (hasLineage(record.stream())) {
        relations.append(
            {.title = Tr::tr("Lineage"),
             .report = [item = record.ref()](Database& database) { return surroundingsReport(database, item); },
             .action = "showLineage"});
    }
    if (securedKinds().contains(record.stream().kind)) {
        relations.append({.title = Tr::tr("Access"),
                          .report = [id = record.id()](Database& database) { return rulesReport(database, id); },
                          .action = "showAccess"});
    }
    if (record.stream().keepsHistory && record.stream().fetcher != Fetcher::None) {
        add(Tr::tr("History"), {"changes"}, {"id", "parent_id"}, {"seen_at", "summary"}, true);
    }
    return relations;
}

} // namespace tw
