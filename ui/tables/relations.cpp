#include "ui/tables/relations.h"

#include "services/access/capabilities.h"
#include "services/access/reports.h"
#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/questions/audience.h"

namespace tw {

QList<Relation> relationsOf(const Record& record) {
    QList<Relation> relations;
    const auto add = [&](const QString& title, const Kinds& kinds, const QStringList& idColumns,
                         const QStringList& columns, bool newestFirst = false) {
        const Query query{.streams = streams(kinds),
                          .filters = {{idColumns, Filter::Test::Equals, record.id()}},
                          .sort = columns.first(),
                          .descending = newestFirst};
        relations.append({title, query, columns});
    };
    const Kind kind = record.kind();
    const QStringList connection{"name", "type", "user_name", "embed_password"};
    const QStringList task{"frequency", "next_run_at", "consecutive_failed_count"};
    if (kind == Kind::Workbook) {
        add(Tr::tr("Views"), {Kind::View}, {"workbook_id"}, {"name", "total_view_count", "tags"});
        add(Tr::tr("Connections"), {Kind::WorkbookConnection}, {"parent_id"}, connection);
        add(Tr::tr("Refreshes"), {Kind::ExtractRefreshTask}, {"workbook_id"}, task);
    } else if (kind == Kind::Project) {
        add(Tr::tr("Content"), contentKinds, {"project_id"}, {"name", "owner_name", "updated_at", "total_view_count"});
        add(Tr::tr("Nested projects"), {Kind::Project}, {"parent_project_id"},
            {"name", "owner_name", "content_permissions"});
    } else if (kind == Kind::VirtualConnection) {
        add(Tr::tr("Connections"), {Kind::VirtualConnectionLink}, {"parent_id"}, connection);
    } else if (kind == Kind::Job && record[field::status] == "Failed" && !record[field::notes].isEmpty()) {
        relations.append(
            {.title = Tr::tr("Same cause"),
             .report = [notes = record[field::notes]](Database& database) { return sameCauseReport(database, notes); },
             .action = "changePassword"});
    } else if (kind == Kind::View) {
        add(Tr::tr("Custom views"), {Kind::CustomView}, {"view_id"}, {"name", "owner_name"});
        add(Tr::tr("Subscriptions"), {Kind::Subscription}, {"content_id"}, {"name", "user_name"});
    } else if (kind == Kind::Datasource) {
        add(Tr::tr("Connections"), {Kind::DatasourceConnection}, {"parent_id"}, connection);
        add(Tr::tr("Refreshes"), {Kind::ExtractRefreshTask}, {"datasource_id"}, task);
        add(Tr::tr("Pulse metrics"), {Kind::PulseMetric}, {"datasource_id"}, {"name", "fields"});
    } else if (kind == Kind::Flow) {
        add(Tr::tr("Connections"), {Kind::WorkbookConnection}, {"parent_id"}, connection);
        add(Tr::tr("Runs"), {Kind::FlowRun}, {"flow_id"}, {"started_at", "status"});
    } else if (kind == Kind::User) {
        add(Tr::tr("Groups"), {Kind::GroupUser}, {"id"}, {"group_name"});
        relations.last().action = "removeMember";
        add(Tr::tr("Content"),
            {Kind::Project, Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::VirtualConnection, Kind::CustomView,
             Kind::DataAlert, Kind::Collection},
            {"owner_id"}, {"name", "project_path", "updated_at"});
        relations.last().action = "owner";
        add(Tr::tr("Subscriptions"), {Kind::Subscription}, {"user_id"}, {"name", "frequency"});
    } else if (kind == Kind::Group) {
        add(Tr::tr("Members"), {Kind::GroupUser}, {"parent_id"}, {"user_name", "site_role"});
        relations.last().action = "removeMember";
        add(Tr::tr("Permission rules"), {Kind::Permission}, {"grantee_id"}, {"parent_name", "allowed", "denied"});
    } else if (kind == Kind::GroupSet) {
        add(Tr::tr("Groups"), {Kind::Group}, {"id"}, {"name", "user_count"});
        relations.last().query.filters = {{{field::id}, Filter::Test::OneOf, record.value(field::groupIds)}};
    } else if (kind == Kind::DataAlert) {
        add(Tr::tr("Recipients"), {Kind::AlertRecipient}, {"parent_id"}, {"name"});
    } else if (kind == Kind::Schedule) {
        add(Tr::tr("Tasks"), {Kind::ExtractRefreshTask, Kind::FlowTask, Kind::Subscription}, {"schedule_id"}, {"name"});
    }
    if (kind == Kind::Formula) {
        const auto addAlike = [&](const QString& title, const QString& key, const QStringList& columns) {
            add(title, {Kind::Formula}, {key}, columns);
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
    if (kind == Kind::Workbook || kind == Kind::View) {
        relations.append({.title = Tr::tr("Audience"),
                          .report = [id = record.id()](Database& database) { return audienceReport(database, id); },
                          .action = "tellOwners"});
    }
    if (record.stream().keepsHistory && record.stream().fetcher != Fetcher::None) {
        add(Tr::tr("History"), {Kind::Change, Kind::Notice}, {"id", "parent_id"}, {"seen_at", "summary"}, true);
        relations.last().comesLast = true;
    }
    return relations;
}

} // namespace tw
