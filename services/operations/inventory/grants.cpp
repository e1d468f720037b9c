#include "services/operations/inventory/grants.h"

#include "services/access/model.h"
#include "services/access/rulestore.h"
#include "services/core/text.h"
#include "services/sync/rulesync.h"
#include "services/sync/sync.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

Task<bool> rereadAllRules(Site* site, std::stop_token stop) {
    const SyncOptions options{.depth = Depth::Full,
                              .only = streams(stream(Kind::Permission).needs + Kinds{Kind::GroupSet, Kind::Permission}),
                              .waitForOthers = std::chrono::minutes(30),
                              .isForAPlan = true};
    const QList<StreamStatus> statuses = co_await syncSite(site, options, stop);
    for (const StreamStatus& status : statuses) {
        if (status.isIncomplete()) {
            throw Error(Fault::Refused,
                        Tr::tr("%1 could not all be read again. %2").arg(status.stream->plural, status.detail));
        }
    }
    co_return true;
}

Rules rulesNaming(Rules rules, const QString& granteeId) {
    rules.removeIf([&granteeId](const Rules::iterator& rule) { return rule.key().granteeId != granteeId; });
    return rules;
}

QList<SavedRules> cachedGrants(Database& database, const QString& granteeId) {
    const QStringList holders =
        database.texts("SELECT DISTINCT parent_id FROM permissions_rows WHERE grantee_id = ?", {granteeId});
    const AccessModel model = holders.isEmpty() ? AccessModel() : loadAccessModel(database, holders);
    QList<SavedRules> grants;
    for (const AccessModel::Item& item : model.items) {
        if (model.holdsOwnRules(item)) {
            grants.append(
                {{item.kind, item.id}, item.name, rulesNaming(model.rulesOver(item).value_or(Rules()), granteeId)});
        }
    }
    for (const Record& each :
         selectRecords(database, queryOf(Kind::VirtualConnection, {{{field::id}, Filter::Test::OneOf, holders}}))) {
        // Under a lock, its rules are the project's defaults.
        if (model.tree().lockOver(each[field::projectId]).isEmpty()) {
            grants.append({each.ref(), each.name(), rulesNaming(cachedRulesOf(database, each.id()), granteeId)});
        }
    }
    return grants;
}

/// Reads the projects' default permissions for virtual connections, which the cache does not hold.
Task<QList<SavedRules>> readAllVirtualDefaults(StepRun run) {
    const StreamStatus virtuals = co_await run.site().ask(statusOf, std::cref(stream(Kind::VirtualConnection)));
    const ProjectTree tree = co_await run.reads().projects();
    QList<ItemRef> rulers;
    for (const QString& id : virtuals.state == StreamState::Unavailable ? QStringList() : tree.subtree({}).mid(1)) {
        if (tree.rulerOf(id) == id) {
            rulers.append({Kind::Project, id});
        }
    }
    const QHash<QString, Rules> defaults = co_await readVirtualDefaultsOf(&run.site(), rulers, run.stop());
    QList<SavedRules> projects;
    for (const ItemRef& project : std::as_const(rulers)) {
        projects.append({project, tree.project(project.id).name(), defaults[project.id]});
    }
    co_return projects;
}

} // namespace

Task<> readAllRulesOnce(StepRun run) {
    auto reading = run.reads().get<bool>(
        "all rules", [run] { return rereadAllRules(&run.site(), run.stop()); }, SharedReads::Lifetime::WholeRun);
    co_await reading;
}

Task<QList<SavedRules>> findGrants(StepRun run, QString granteeId, bool trustsCache) {
    QList<SavedRules> defaults;
    if (!trustsCache) {
        co_await readAllRulesOnce(run);
        auto reading = run.reads().get<QList<SavedRules>>(
            "virtual defaults", [run] { return readAllVirtualDefaults(run); }, SharedReads::Lifetime::WholeRun);
        defaults = co_await reading;
    }
    QList<SavedRules> grants = co_await run.site().ask(cachedGrants, granteeId);
    for (const SavedRules& project : std::as_const(defaults)) {
        const auto found = std::ranges::find(grants, project.item, &SavedRules::item);
        (found == grants.end() ? grants.emplace_back(SavedRules{project.item, project.name}) : *found)
            .rules.insert(rulesNaming(project.rules, granteeId));
    }
    grants.removeIf([](const SavedRules& grant) { return grant.rules.isEmpty(); });
    co_return grants;
}

} // namespace tw
