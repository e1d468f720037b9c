// Undo and resume, which work on any plan in the journal.

#include "services/engine/journal.h"
#include "services/engine/undo.h"
#include "services/operations/common/operation.h"

namespace tw {
namespace {

Input<QString> planParameter(Operation& operation) {
    return operation.text({.name = "PLAN_ID", .help = Tr::tr("From the journal")});
}

Input<QString> passwordParameter(Operation& operation) {
    return operation.secret({.help = Tr::tr("The database password, if a step needs one")});
}

/// A password goes to one login only. The steps of any other stay open, for the next run.
Plan withPassword(Plan plan, const QString& password) {
    const QStringList wanted = missingSecrets(plan);
    if (wanted.isEmpty()) {
        return plan;
    }
    const QString whose = wanted.first().isEmpty() ? Tr::tr("the database") : wanted.first();
    if (password.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("This plan needs the password of %1, which is never stored. Set "
                                            "TABWARDEN_DB_PASSWORD or use --password-stdin.")
                                         .arg(whose));
    }
    if (wanted.size() > 1) {
        plan.notes << Tr::tr("The password goes to %1. Resume the plan with that of %2.").arg(whose, wanted[1]);
    }
    return withSecret(plan, wanted.first(), password);
}

Operation undoOperation(const StepTypes* types) {
    Operation operation{.command = "undo", .help = Tr::tr("Take back what a plan did, as a new plan")};
    const auto id = planParameter(operation);
    const auto password = passwordParameter(operation);
    const auto only = operation.texts(
        {.name = "--only", .help = Tr::tr("Only the steps about these items, by id or name"), .valueName = "ID..."});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return withPassword(planUndo(database, *types, in[id], in[only]), in[password]);
    };
    return operation;
}

Operation resumeOperation(const StepTypes* types) {
    Operation operation{.command = "resume",
                        .help = Tr::tr("Go on with a plan's steps that were not started, failed or are unknown")};
    const auto id = planParameter(operation);
    const auto password = passwordParameter(operation);
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        const Plan plan = loadPlan(database, *types, in[id]);
        requireResumable(database, plan.id);
        return withPassword(plan, in[password]);
    };
    return operation;
}

} // namespace

void declareHistory(Catalog& catalog) {
    catalog.operations << undoOperation(&catalog.types) << resumeOperation(&catalog.types);
}

} // namespace tw
