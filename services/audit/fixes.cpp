#include "services/audit/fixes.h"

#include "services/access/capabilities.h"
#include "services/audit/inspection.h"
#include "services/core/text.h"
#include "services/plans/deletion.h"
#include "services/plans/edits.h"
#include "services/plans/jobs.h"
#include "services/plans/people.h"
#include "services/plans/projects.h"
#include "services/plans/rules.h"

namespace tw {
namespace {

/// Under a lock the rule is the project's, so one step closes all that it governs.
Plan planClose(Database& database, const QList<Record>& items) {
    const AccessModel model = loadAccessModel(database, idsOf(items));
    QMap<QString, Rules> changes;
    for (const Record& each : items) {
        const AccessModel::Source source =
            model.find(each.id()) != nullptr ? model.sourceOf(*model.find(each.id())) : AccessModel::Source();
        if (const std::shared_ptr<const Rules> rules = model.rules.value(source.holder)) {
            changes[source.holder].insert(
                changeBetween(openRules(model, copyScope(*rules, source.scope, source.scope)), {}));
        }
    }
    QList<Step> steps;
    for (const auto& [id, change] : changes.asKeyValueRange()) {
        steps << setRulesStep(database, {findKind(model.find(id)->kind), id}, model.find(id)->name, *model.rules[id],
                              change);
    }
    return makePlan(Tr::tr("Close %1 to everybody").arg(namesOf(items)), steps);
}

Plan planFollowWorkbook(Database& database, const QList<Record>& views) {
    const AccessModel model = loadAccessModel(database, idsOf(views));
    QList<Step> steps;
    for (const Record& view : views) {
        const std::shared_ptr<const Rules> own = model.rules.value(view.id());
        if (const std::shared_ptr<const Rules> book = model.rules.value(view.text("workbook_id")); own && book) {
            steps << setRulesStep(database, view.ref(), view.text("workbook_name") + '/' + view.name(), *own,
                                  changeBetween(*own, rulesForView(*book)));
        }
    }
    return makePlan(Tr::tr("Give %1 the workbook's rules").arg(namesOf(views)), steps);
}

Plan planDeletion(const QList<Record>& items) {
    const QString kind = items.first().stream().kind;
    if (kind != "project") {
        return kind == "group" ? planDeleteGroups(items) : planDeleteContent(items);
    }
    QList<Step> steps;
    for (const Record& project : items) {
        steps << deleteEmptyProjectStep(project.ref(), project.name());
    }
    return makePlan(Tr::tr("Delete %1").arg(namesOf(items)), steps);
}

Task<Plan> planUnlicense(Site* site, QList<Record> users, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    users.removeIf([&signIn](const Record& user) { return user.id() == signIn.userId; });
    Plan plan = planEdits(site->database(), users, {{"site_role", "Unlicensed"}});
    plan.notes << Tr::tr(
        "A last sign-in can miss API, embedded and Desktop use. What they own stays theirs; Offboard hands it over.");
    co_return plan;
}

} // namespace

QString fixLabel(Fix fix) {
    return QStringList{QString(),
                       Tr::tr("Archive…"),
                       Tr::tr("Delete…"),
                       Tr::tr("Refresh now…"),
                       Tr::tr("Change owner…"),
                       Tr::tr("Unlicense…"),
                       Tr::tr("Reset rules…"),
                       Tr::tr("Remove those rules…"),
                       Tr::tr("Use the workbook's rules…"),
                       Tr::tr("Stop refreshing…"),
                       Tr::tr("Certify…"),
                       Tr::tr("Describe…")}[int(fix)];
}

const Stream* fixTarget(Fix fix) {
    return fix == Fix::Archive ? &stream("projects") : (fix == Fix::ChangeOwner ? &stream("users") : nullptr);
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

Task<Plan> planFix(Site* site, Fix fix, QList<Record> items, Record target, std::stop_token stop) {
    Database& database = site->database();
    if (items.isEmpty() && fix != Fix::None) {
        co_return makePlan(fixLabel(fix).chopped(1), {});
    }
    switch (fix) {
    case Fix::Archive:
        co_return planArchive(database, items, target, false);
    case Fix::Delete:
        co_return planDeletion(items);
    case Fix::Refresh:
        co_return co_await planRun(site, items, stop);
    case Fix::ChangeOwner:
        co_return planEdits(database, items, {{"owner_id", target.id()}});
    case Fix::Unlicense:
        co_return co_await planUnlicense(site, items, stop);
    case Fix::ResetRules:
        co_return co_await planResetRules(site, items, stop);
    case Fix::Close:
        co_return planClose(database, items);
    case Fix::FollowWorkbook:
        co_return planFollowWorkbook(database, items);
    case Fix::DropRefreshes:
        co_return planDeleteTasks(selectRecords(
            database, queryOf("extract_refresh_tasks", {{{"target_id"}, Filter::Test::OneOf, idsOf(items)}})));
    case Fix::Certify:
        co_return planCertify(database, items, true, {});
    case Fix::Describe:
        throw Error(Fault::BadInput, Tr::tr("To add descriptions, edit an exported list and `apply` it."));
    case Fix::None:
        break;
    }
    throw Error(Fault::BadInput, Tr::tr("This rule has no fix. Change the connections in Tableau."));
}

} // namespace tw
