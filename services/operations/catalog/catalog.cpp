#include "services/operations/catalog/catalog.h"

#include "services/cache/connections.h"
#include "services/operations/common/premises.h"
#include "services/operations/connections/ownerchange.h"
#include "services/operations/preview/foresight.h"
#include "services/operations/preview/unlicensing.h"

#include <mutex>

// Declares a file's function and calls it, so that a new file of operations needs no header.
#define TABWARDEN_FEATURE(declare)                                                                                     \
    void declare(Catalog&);                                                                                            \
    declare(all)

namespace tw {

/// In the order of the menus.
void declareFeatures(Catalog& all) {
    addCommonPremises(all.types);
    TABWARDEN_FEATURE(declareTags);
    TABWARDEN_FEATURE(declareContent);
    TABWARDEN_FEATURE(declareLabels);
    TABWARDEN_FEATURE(declareMarking);
    TABWARDEN_FEATURE(declareArchiving);
    TABWARDEN_FEATURE(declareRetireStart);
    TABWARDEN_FEATURE(declareRetireFinish);
    TABWARDEN_FEATURE(declareRestore);
    TABWARDEN_FEATURE(declareDeletion);
    TABWARDEN_FEATURE(declareEditFiles);
    TABWARDEN_FEATURE(declareProjects);
    TABWARDEN_FEATURE(declareProjectCopy);
    TABWARDEN_FEATURE(declarePermissions);
    TABWARDEN_FEATURE(declareRuleTemplates);
    TABWARDEN_FEATURE(declareRuleFiles);
    TABWARDEN_FEATURE(declareReviewClosing);
    TABWARDEN_FEATURE(declareUsers);
    TABWARDEN_FEATURE(declareUserImport);
    TABWARDEN_FEATURE(declareOffboarding);
    TABWARDEN_FEATURE(declareReclaiming);
    TABWARDEN_FEATURE(declareGroups);
    TABWARDEN_FEATURE(declareGroupSets);
    TABWARDEN_FEATURE(declarePublishing);
    TABWARDEN_FEATURE(declareRepoint);
    TABWARDEN_FEATURE(declareRevert);
    TABWARDEN_FEATURE(declarePromotion);
    TABWARDEN_FEATURE(declareFormerPromotionSteps);
    TABWARDEN_FEATURE(declareRefreshes);
    TABWARDEN_FEATURE(declareTasks);
    TABWARDEN_FEATURE(declareConnections);
    TABWARDEN_FEATURE(declareSubscriptions);
    TABWARDEN_FEATURE(declareWebhooks);
    TABWARDEN_FEATURE(declareFixes);
    TABWARDEN_FEATURE(declarePutBack);
    TABWARDEN_FEATURE(declareHistory);
}

const Catalog& catalog() {
    // It is filled in place, since some operations point at its types.
    static Catalog all;
    static std::once_flag filled;
    std::call_once(filled, declareFeatures, all);
    return all;
}

Task<Plan> planOperation(Site* site, Operation operation, Inputs inputs, std::stop_token stop, OnProgress onProgress) {
    operation.requireDeclared(inputs);
    const Harms allowed = operation.harmsAllowedBy(inputs);
    Plan plan = co_await runPlanner(site, operation, inputs, stop);
    for (const Parameter& parameter : std::as_const(operation.parameters)) {
        const QList<ChosenItem> chosen = inputs.chosen(parameter.name);
        addNamePremises(plan.steps, chosen, chosen.size() == 1);
        addVersionPremises(plan.steps, chosen);
    }
    if (std::ranges::any_of(plan.steps, unlicenses)) {
        const QString doubt = co_await freshenForUnlicensing(site, stop);
        plan.notes << (doubt.isEmpty() ? QStringList() : QStringList{doubt});
    }
    plan = co_await withCredentialsChecked(site, plan, stop);
    plan = co_await foreseePlan(site, plan, onProgress, stop);
    if (plan.commands.isEmpty()) {
        plan.commands = operation.commandLines(inputs);
    }
    plan = withHarmsAllowed(plan, allowed);
    co_return operation.afterForesight ? operation.afterForesight(plan, inputs) : plan;
}

Task<Plan> planForPreview(Site* site, Operation operation, Inputs inputs, std::stop_token stop) {
    // This many requests, one after another, take two or three seconds.
    constexpr qsizetype mostRounds = 50;
    if (operation.choosesByConnections) {
        const QList<ItemRef> holders = co_await site->ask(itemsWithEditableConnections);
        if (holders.size() > mostRounds * site->connection().parallel) {
            Operation quick = operation;
            quick.choosesByConnections = false;
            Plan plan = co_await planOperation(site, quick, inputs, stop);
            // A provisional plan cannot tell that there is nothing to do.
            if (std::ranges::any_of(plan.steps, &Step::isOpen)) {
                plan.makeFinal = [site, operation, inputs](const std::stop_token& later) {
                    return planOperation(site, operation, inputs, later);
                };
                co_return plan;
            }
        }
    }
    co_return co_await planOperation(site, operation, inputs, stop);
}

Task<Plan> applyPlan(Site* site, Plan plan, ApplyOptions options, std::stop_token stop) {
    return applyPlan(site, &catalog().types, std::move(plan), std::move(options), std::move(stop));
}

} // namespace tw
