// Undo and resume, which work on any plan in the journal.

#include "services/engine/journal.h"
#include "services/engine/undo.h"
#include "services/operations/common/operation.h"

namespace tw {
namespace {

Input<QString> planParameter(Operation& operation) {
    return operation.text({.name = "PLAN_ID", .help = Tr::tr("From the journal")});
}

Operation undoOperation(const StepTypes* types) {
    Operation operation{.command = "undo", .help = Tr::tr("Take back what a plan did, as a new plan")};
    const auto id = planParameter(operation);
    const auto only = operation.texts(
        {.name = "--only", .help = Tr::tr("Only the steps about these items, by id or name"), .valueName = "ID..."});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planUndo(database, *types, in[id], in[only]);
    };
    return operation;
}

bool waitsForSecret(const Step& step) {
    return step.isOpen() && step.change->needsSecret();
}

Operation resumeOperation(const StepTypes* types) {
    Operation operation{.command = "resume",
                        .help = Tr::tr("Go on with a plan's steps that were not started, failed or are unknown")};
    const auto id = planParameter(operation);
    const auto password = operation.secret({.help = Tr::tr("The database password, if a step needs one"),
                                            .label = Tr::tr("Database password"),
                                            .fieldName = "password",
                                            .hint = Tr::tr("It was not stored, so it is needed again")});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        Plan plan = loadPlan(database, *types, in[id]);
        requireResumable(database, plan.id);
        for (Step& step : plan.steps) {
            if (waitsForSecret(step) && in[password].isEmpty()) {
                throw Error(Fault::BadInput, Tr::tr("This plan needs the database password again. On the command line, "
                                                    "set TABWARDEN_DB_PASSWORD or use --password-stdin."));
            }
            step.secret = waitsForSecret(step) ? in[password] : QString();
        }
        return plan;
    };
    return operation;
}

} // namespace

void declareHistory(Catalog& catalog) {
    catalog.operations << undoOperation(&catalog.types) << resumeOperation(&catalog.types);
}

} // namespace tw
