#include "services/operations/fixes/fixes.h"

#include "services/access/capabilities.h"
#include "services/audit/inspection.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/fixes/archive.h"
#include "services/operations/people/people.h"
#include "services/operations/permissions/setrules.h"
#include "services/operations/projects/projects.h"
#include "services/operations/publishing/deletion.h"
#include "services/operations/refreshes/refreshes.h"
#include "services/operations/scheduled/tasks.h"
#include "services/retiring/retirement.h"

namespace tw {
namespace {

/// In a locked project the permission rule belongs to the project, so one step fixes all the items that it governs.
Plan planClose(Database& database, const QList<Record>& items) {
    const AccessModel model = loadAccessModel(database, idsOf(items));
    QMap<QString, Rules> changes;
    for (const Record& each : items) {
        const AccessModel::Item* item = model.find(each.id());
        const AccessModel::Source source = item != nullptr ? model.sourceOf(*item) : AccessModel::Source();
        if (const std::shared_ptr<const Rules> rules = model.rules.value(source.holder)) {
            changes[source.holder].insert(
                changeBetween(openRules(model, copyScope(*rules, source.scope, source.scope)), {}));
        }
    }
    QList<Step> steps;
    for (const auto& [id, change] : changes.asKeyValueRange()) {
        steps << setRulesStep(database, {model.find(id)->kind, id}, model.find(id)->name, *model.rules[id], change);
    }
    return makePlan(Tr::tr("Remove the permissions that open %1 to everybody").arg(namesOf(items)), steps);
}

Plan planFollowWorkbook(Database& database, const QList<Record>& views) {
    const AccessModel model = loadAccessModel(database, idsOf(views));
    QList<Step> steps;
    for (const Record& view : views) {
        const ItemRef workbook(Kind::Workbook, view[field::workbookId]);
        const std::shared_ptr<const Rules> own = model.rules.value(view.id());
        if (const std::shared_ptr<const Rules> book = model.rules.value(workbook.id); own && book) {
            Step& step =
                steps.emplace_back(setRulesStep(database, view.ref(), view[field::workbookName] + '/' + view.name(),
                                                *own, changeBetween(*own, rulesFor(Kind::View, *book))));
            step.premises << hasRules(workbook, view[field::workbookName], ownScope, *book);
        }
    }
    return makePlan(Tr::tr("Give %1 the workbook's permissions").arg(namesOf(views)), steps);
}

Plan planDeleteUnread(Database& /*database*/, const QList<Record>& sources) {
    Plan plan = planDeleteContent(sources);
    for (Step& step : plan.steps) {
        step.premises << hasNoReaders();
    }
    return plan;
}

Plan planDeleteUnusedGroups(Database& database, const QList<Record>& groups) {
    Plan plan = planDeleteGroups(database, groups);
    for (Step& step : plan.steps) {
        step.premises << isEmptyOrInNoRule();
    }
    return plan;
}

Plan planDropRefreshes(Database& database, const QList<Record>& items) {
    return planDeleteTasks(selectRecords(
        database, queryOf(Kind::ExtractRefreshTask, {{{field::targetId}, Filter::Test::OneOf, idsOf(items)}})));
}

Task<Plan> planUnlicense(Site* site, QList<Record> users, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    QStringList spared;
    users.removeIf([&](const Record& user) {
        const bool isSpared = user.id() == signIn.userId || isAdministrator(user[field::siteRole]);
        spared << (isSpared ? QStringList{user.name()} : QStringList());
        return isSpared;
    });
    const Values unlicensing{{field::siteRole, "Unlicensed"}};
    Plan plan = co_await site->ask(planEdits, users, unlicensing);
    plan.notes << Tr::tr("The date of the last sign-in can miss use through the API, embedded views and Tableau "
                         "Desktop. These users keep the content that they own; use Offboard to hand it over.");
    if (!spared.isEmpty()) {
        plan.notes << Tr::tr("Administrators are left as they are: %1. To unlicense one, change their site role.")
                          .arg(someOf(spared, 10));
    }
    co_return plan;
}

Operation onFindings(const std::function<Plan(Database&, const QList<Record>&)>& plan) {
    Operation operation;
    operation.items({.name = findingsInput});
    operation.planFromCache = [plan](Database& database, const Inputs& in) {
        return plan(database, in.items(findingsInput));
    };
    return operation;
}

Operation unlicenseOperation() {
    Operation operation;
    const auto users = operation.items({.name = findingsInput});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planUnlicense(site, in[users], stop);
    };
    return operation;
}

/// Unless the person says which, each extract is refreshed as its tasks do it.
Operation refreshingAsUsual(Operation refresh) {
    refresh.planWithServer = [plan = refresh.planWithServer](Site* site, Inputs in, const std::stop_token& stop) {
        return plan(site, in.setFlag(likeItsTasksOption, !in.has("--full") && !in.has("--incremental")), stop);
    };
    return refresh;
}

std::optional<Fix> plainFixFor(const Catalog& catalog, const QString& rule) {
    const QString deletion = Tr::tr("Delete…");
    const QHash<QString, Fix> fixes{
        {"stale", {Tr::tr("Archive…"), archiveOperation()}},
        {"orphaned-sources", {deletion, onFindings(planDeleteUnread)}},
        {"failing-refreshes", {Tr::tr("Refresh now…"), refreshingAsUsual(catalog["refresh"])}},
        {"unused-refreshes", {Tr::tr("Stop refreshing…"), onFindings(planDropRefreshes)}},
        {"unlicensed-owners", {Tr::tr("Change owner…"), catalog["owner"]}},
        {"inactive-users", {Tr::tr("Unlicense…"), unlicenseOperation()}},
        {"permission-drift", {Tr::tr("Reset permissions…"), catalog["permission reset"]}},
        {"open-content", {Tr::tr("Remove those permissions…"), onFindings(planClose)}},
        {"open-views", {Tr::tr("Use the workbook's permissions…"), onFindings(planFollowWorkbook)}},
        {"empty-projects", {deletion, onFindings([](Database&, const QList<Record>& projects) {
                                return planDeleteEmptyProjects(projects);
                            })}},
        {"unused-groups", {deletion, onFindings(planDeleteUnusedGroups)}},
        {"uncertified-sources", {Tr::tr("Certify…"), catalog["certify"]}},
        {"missing-descriptions", {Tr::tr("Edit description…"), catalog["describe"]}}};
    return fixes.contains(rule) ? std::optional(fixes[rule]) : std::nullopt;
}

/// The findings that a step is for: its own item, the target of its task, or what its lock governs.
QStringList findingsBehind(Database& database, const Step& step, const QHash<QString, Record>& found,
                           const ProjectTree& tree) {
    if (found.contains(step.item.id)) {
        return {step.item.id};
    }
    if (step.item.kind() == Kind::ExtractRefreshTask) {
        return {findRecord(database, step.item)[field::targetId]};
    }
    QStringList governed;
    for (const Record& item : found) {
        if (tree.lockOver(item[field::projectId]) == step.item.id) {
            governed << item.id();
        }
    }
    return governed;
}

Plan withReason(Database& database, Plan plan, FindingReason reason, const QList<Record>& items) {
    // Otherwise the first step of archiving would exempt the workbook from the second.
    if (reason.rule == "stale") {
        reason.limits.exemptTags.removeIf([](const QString& tag) { return folded(tag) == archiveTag; });
    }
    QHash<QString, Record> found;
    for (const Record& item : items) {
        found[item.id()] = item;
    }
    const ProjectTree tree = projectTree(database);
    for (Step& step : plan.steps) {
        // A step that needs another relies on that step's check. By the time it runs, the finding is already fixed.
        if (!step.needs.isEmpty()) {
            continue;
        }
        const QStringList ids = findingsBehind(database, step, found, tree);
        step.premises.prepend(stillFound(reason, ids));
        const std::optional<qint64> views = found.value(ids.value(0))[field::totalViewCount];
        if (views && (reason.rule == "stale" || reason.rule == "unused-refreshes")) {
            step.premises << notViewedAgain(ids.first(), *views);
        }
    }
    return plan;
}

Task<Plan> planWithReason(Site* site, Operation plain, FindingReason reason, Inputs inputs, std::stop_token stop) {
    const Plan plan = co_await runPlanner(site, plain, inputs, stop);
    const auto adding = site->cache().read(
        [=](Database& database) { return withReason(database, plan, reason, inputs.items(findingsInput)); }, stop);
    co_return co_await adding;
}

} // namespace

std::optional<Fix> fixFor(const Catalog& catalog, const FindingReason& reason) {
    std::optional<Fix> fix = plainFixFor(catalog, reason.rule);
    if (fix) {
        fix->operation.planWithServer = [plain = fix->operation, reason](Site* site, const Inputs& inputs,
                                                                         const std::stop_token& stop) {
            return planWithReason(site, plain, reason, inputs, stop);
        };
    }
    return fix;
}

QList<Record> itemsOf(Database& database, const QList<Finding>& findings) {
    QList<Record> items;
    for (const Finding& finding : findings) {
        if (const Record item = findRecord(database, finding.item); !item.isNull()) {
            items << item;
        }
    }
    return items;
}

void declareFixes(Catalog& catalog) {
    addFindingPremises(catalog.types);
}

} // namespace tw
