#include "services/plans/foresee.h"

#include "services/core/text.h"
#include "services/lineage/graph.h"
#include "services/lineage/lookup.h"
#include "services/plans/journal.h"
#include "services/plans/whatif.h"

namespace tw {
namespace {

QString overwriteWarning(const AccessModel& model, const Step& step) {
    const QString lock = model.tree().lockOver(step.after["project_id"].toString());
    const bool overwrites = !step.item.id.isEmpty() && !lock.isEmpty() &&
                            lock != model.tree().lockOver(step.before["project_id"].toString());
    return overwrites ? Tr::tr("This overwrites its permissions with those of the locked project %1. Moving back does "
                               "not restore them; Undo does.")
                            .arg(inQuotes(model.nameOf(lock)))
                      : QString();
}

QString credentialWarning(Database& database, const Step& step) {
    const QString kind = step.item.stream->kind;
    if (!step.after.contains("owner_id") || !step.before.contains("owner_id") ||
        step.after["owner_id"] == step.before["owner_id"] || kind == "project" || kind == "custom_view") {
        return {};
    }
    const Stream& connections = stream(kind == "datasource" ? "datasource_connections" : "workbook_connections");
    if (database.value("SELECT 1 FROM fetched WHERE stream = ? AND parent_id = ?", {connections.name, step.item.id})
            .isNull()) {
        return Tr::tr(
            "Its connections have not been synced; Tableau drops any embedded credentials when the owner changes.");
    }
    const QStringList accounts = database.texts("SELECT DISTINCT coalesce(nullif(user_name, '') || ' on ', '') || "
                                                "coalesce(nullif(server_address, ''), type, '') FROM " +
                                                    connections.table + " WHERE parent_id = ? AND embed_password",
                                                {step.item.id});
    return accounts.isEmpty() ? QString()
                              : Tr::tr("Tableau drops its embedded credentials (%1), so refreshes fail until they are "
                                       "entered again. No undo brings them back.")
                                    .arg(accounts.join(", "));
}

QString downstreamWarning(Database& database, const Step& step) {
    const QString kind = step.item.stream->kind;
    if ((kind != "datasource" && kind != "flow") || step.item.id.isEmpty() ||
        (step.action != "delete" && !canChangeAccess(step) && !step.after.contains("name"))) {
        return {};
    }
    const QList<qint64> nodes = nodesOf(database, step.item);
    if (nodes.isEmpty()) {
        return step.action == "delete" ? Tr::tr("What depends on it is not known, since lineage does not have it.")
                                       : QString();
    }
    QStringList names;
    for (const LineageGraph::Node& node : loadGraph(database, nodes, Direction::Down).nodes) {
        if (node.kind == "workbook") {
            names << node.name;
        }
    }
    names.sort();
    return names.isEmpty() ? QString()
                           : Tr::tr("Downstream: %1 (%2).")
                                 .arg(countOf(names.size(), Tr::tr("workbook"), Tr::tr("workbooks")), someOf(names, 5));
}

/// Who holds which name in which project, as the plan goes on.
class NameBook {
public:
    explicit NameBook(const AccessModel& model) {
        for (const AccessModel::Item& item : model.items) {
            if (item.kind != "view") {
                m_items[item.id] = item;
                m_holders[keyOf(item)] = item.id;
            }
        }
    }

    QString warningFor(const Step& step) {
        if (!m_items.contains(step.item.id)) {
            return {};
        }
        const AccessModel::Item before = m_items[step.item.id];
        AccessModel::Item after = before;
        after.name = step.after["name"].toString(before.name);
        after.parent =
            step.after[before.kind == "project" ? "parent_project_id" : "project_id"].toString(before.parent);
        if (keyOf(after) != keyOf(before) && m_holders.contains(keyOf(after))) {
            return Tr::tr("The name %1 is taken there, so Tableau will refuse this. Rename one of them first.")
                .arg(inQuotes(after.name));
        }
        m_holders.remove(keyOf(before));
        if (step.action != "delete") {
            m_holders[keyOf(after)] = after.id;
        }
        m_items[after.id] = after;
        return {};
    }

private:
    static QString keyOf(const AccessModel::Item& item) {
        return item.kind + ' ' + (item.parent.isEmpty() && item.kind != "project" ? item.owner : item.parent) + ' ' +
               folded(item.name);
    }

    QHash<QString, AccessModel::Item> m_items;
    QHash<QString, QString> m_holders;
};

} // namespace

Plan foresee(Database& database, Plan plan) {
    const bool changesAccess = std::ranges::any_of(plan.steps, canChangeAccess);
    if (!changesAccess && std::ranges::none_of(plan.steps, [](const Step& step) {
            return step.after.contains("name") || step.action == "delete";
        })) {
        return plan;
    }
    const AccessModel model = changesAccess ? loadAccessModel(database) : loadItems(database);
    NameBook names(model);
    for (Step& step : plan.steps) {
        // A step from the journal has its warnings already.
        if (step.status == StepStatus::Planned && !isJournalled(database, plan.id)) {
            const QString clash = names.warningFor(step);
            step.clashes = !clash.isEmpty();
            step.warning = joinSentences({step.warning, clash, overwriteWarning(model, step),
                                          credentialWarning(database, step), downstreamWarning(database, step)});
        }
    }
    if (changesAccess) {
        addAccessChanges(model, plan);
    }
    return plan;
}

QString namesOfUsers(Database& database, const Plan& plan, const QStringList& ids, qsizetype most) {
    QStringList names = database.texts(
        "SELECT coalesce(nullif(u.full_name, ''), u.name) FROM json_each(?) j JOIN users_rows u ON u.id = j.value",
        {ids});
    for (const Step& step : plan.steps) {
        if (step.action == "user_create" && step.item.id.isEmpty() && ids.contains(step.before["was"].toString())) {
            names << step.name;
        }
    }
    return someOf(names, most);
}

} // namespace tw
