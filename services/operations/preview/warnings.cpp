#include "services/operations/preview/warnings.h"

#include "services/access/whatif.h"
#include "services/cache/connections.h"
#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/lineage/graph.h"
#include "services/lineage/lookup.h"
#include "services/operations/common/lockwarning.h"
#include "services/operations/preview/unlicensing.h"

namespace tw {
namespace {

QString overwriteWarning(const AccessModel& model, const ItemEdit& edit) {
    const QString lock = model.tree().lockOver(edit.after[field::projectId]);
    if (lock.isEmpty() || lock == model.tree().lockOver(edit.before[field::projectId])) {
        return {};
    }
    return Tr::tr("This overwrites its permissions with those of the locked project %1. Undo restores them, but moving "
                  "it back does not.")
        .arg(inQuotes(model.nameOf(lock)));
}

/// For a project that gets another parent.
Warning projectMoveWarning(const AccessModel& model, const Step& step, const ItemEdit& edit) {
    if (step.item.kind() != Kind::Project || !edit.after.has(field::parentProjectId) || !step.warning.isEmpty()) {
        return {};
    }
    const ProjectTree& tree = model.tree();
    const Record project = tree.project(step.item.id);
    if (tree.lineOf(edit.after[field::parentProjectId]).contains(step.item.id)) {
        return {Tr::tr("The destination is the project itself or a project inside it, so Tableau will refuse this "
                       "move. Choose another destination."),
                {},
                Warning::Risk::Refusal};
    }
    return {project.isNull() ? QString() : lockWarning(tree, tree.with(edit.after.appliedTo(project)), step.item.id)};
}

/// `entered` are the connections whose password the plan enters again.
Warning credentialWarning(Database& database, const Step& step, const QStringList& entered) {
    if (!changesOwner(step)) {
        return {};
    }
    const ItemRef& item = step.item;
    if (!knowsConnectionsOf(database, item)) {
        return {
            Tr::tr("Tableau drops any embedded credentials when the owner changes. This item's connections could not "
                   "be read, so the step is sent only if it turns out to have none.")};
    }
    QStringList accounts;
    const auto note = [&](const Record& connection) {
        if (embedsAPassword(connection) && !entered.contains(connection.id())) {
            accounts << describeCredentials(connection);
        }
    };
    forEachConnection(database, note, item);
    accounts.removeDuplicates();
    if (accounts.isEmpty()) {
        return {};
    }
    return {Tr::tr("Tableau drops its embedded credentials (%1) when the owner changes, so refreshes will fail until "
                   "they are entered again. Undo cannot restore them.")
                .arg(accounts.join(", ")),
            Tr::tr("Tableau drops the embedded credentials of these items when their owner changes, so their refreshes "
                   "will fail until the credentials are entered again. Undo cannot restore them."),
            Warning::Risk::Loss};
}

Warning downstreamWarning(Database& database, const ItemRef& item, bool isDeleted) {
    if (item.kind() != Kind::Datasource && item.kind() != Kind::Flow) {
        return {};
    }
    const QList<qint64> nodes = nodesOf(database, item);
    if (nodes.isEmpty()) {
        return {isDeleted ? Tr::tr("What depends on this item is not known, because it is missing from the lineage.")
                          : QString()};
    }
    QStringList names;
    for (const LineageGraph::Node& node : loadGraph(database, nodes, Direction::Down).nodes) {
        if (node.kind == kindName(Kind::Workbook)) {
            names << node.name;
        }
    }
    names.sort();
    if (names.isEmpty()) {
        return {};
    }
    return {Tr::tr("Downstream: %Ln workbook(s) (%1).", nullptr, int(names.size())).arg(someOf(names, 5)),
            Tr::tr("Workbooks depend on these items. Select an item to see which."),
            isDeleted ? Warning::Risk::Loss : Warning::Risk::Information};
}

/// Who holds which name in which project, as the plan goes on.
class NameBook {
public:
    explicit NameBook(const AccessModel& model) {
        for (const AccessModel::Item& item : model.items) {
            if (item.kind != Kind::View) {
                m_items[item.id] = item;
                m_taken << keyOf(item);
            }
        }
    }

    void remove(const QString& id) {
        if (m_items.contains(id)) {
            m_taken.remove(keyOf(m_items.take(id)));
        }
    }

    /// Returns a warning, and changes nothing, if the name is taken where the item would go.
    QString edit(const QString& id, const Values& values) {
        if (!m_items.contains(id)) {
            return {};
        }
        AccessModel::Item after = m_items[id];
        after.name = values.valueOr(field::name, after.name);
        after.parent = values.valueOr(placeColumn(after.kind), after.parent);
        if (keyOf(after) != keyOf(m_items[id]) && m_taken.contains(keyOf(after))) {
            return Tr::tr("The name %1 is taken in the destination project, so Tableau will refuse this. Rename one of "
                          "the two items first.")
                .arg(inQuotes(after.name));
        }
        remove(id);
        m_taken << keyOf(after);
        m_items[id] = after;
        return {};
    }

private:
    static QString keyOf(const AccessModel::Item& item) {
        const bool isPersonal = item.parent.isEmpty() && item.kind != Kind::Project;
        return kindName(item.kind) + ' ' + (isPersonal ? item.owner : item.parent) + ' ' + folded(item.name);
    }

    QHash<QString, AccessModel::Item> m_items;
    QSet<QString> m_taken;
};

bool takesAName(const Step& step) {
    const Effect effect = step.effect();
    const auto* edit = std::get_if<ItemEdit>(&effect);
    return edit != nullptr && (edit->relocates() || edit->after.has(field::name));
}

} // namespace

bool changesOwner(const Step& step) {
    const Effect effect = step.effect();
    const auto* edit = std::get_if<ItemEdit>(&effect);
    if (edit == nullptr || !connectionHolderKinds.contains(step.item.kind()) || !edit->after.has(field::ownerId)) {
        return false;
    }
    // Older servers do not say who owns a virtual connection. Any other item without an owner has yet to be recreated.
    return edit->before.has(field::ownerId) ? edit->before[field::ownerId] != edit->after[field::ownerId]
                                            : step.item.kind() == Kind::VirtualConnection;
}

void addWarnings(Database& database, QList<Step>& steps) {
    const AccessModel model = std::ranges::any_of(steps, takesAName) ? loadItems(database) : AccessModel();
    NameBook names(model);
    Unlicensing unlicensing(database, steps);
    QMultiHash<QString, QString> entered;
    for (const Step& step : std::as_const(steps)) {
        if (step.change->needsSecret()) {
            entered.insert(step.item.id, step.change->connectionId());
        }
    }
    for (Step& step : steps) {
        if (step.status != StepStatus::Planned) {
            continue;
        }
        const Effect effect = step.effect();
        step.warnings = warningsOf(step);
        if (const auto* edit = std::get_if<ItemEdit>(&effect)) {
            const QString clash = names.edit(step.item.id, edit->after);

            step.warnings << Warning{clash,
                                     Tr::tr(
                                         "Tableau will refuse these steps, because each name is taken in the "
                                         "destination project. Rename those items first, or choose another project."),
                                     Warning::Risk::Refusal}
                          << Warning{overwriteWarning(model, *edit)} << projectMoveWarning(model, step, *edit)
                          << credentialWarning(database, step, entered.values(step.item.id));
            if (unlicenses(step)) {
                step.warnings << unlicensing.warningsFor(step.item.id);
            }
        }
        const bool isDeleted = std::holds_alternative<Removal>(effect);
        if (isDeleted) {
            names.remove(step.item.id);
        }
        // The readers of a data source that is deleted come from the server, with its inventory.
        if ((isDeleted && step.item.kind() == Kind::Flow) || takesAName(step) ||
            Alteration{.kind = step.item.kind(), .effect = effect}.canChangeAccess()) {
            step.warnings << downstreamWarning(database, step.item, isDeleted);
        }
        step.warnings.removeIf([](const Warning& warning) { return warning.text.isEmpty(); });
        QStringList texts;
        std::ranges::transform(step.warnings, std::back_inserter(texts), &Warning::text);
        step.warning = joinSentences(texts);
    }
}

} // namespace tw
