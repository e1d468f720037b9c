// Undo and resume, which work on any plan in the journal.

#include "services/domain/login.h"
#include "services/engine/undo.h"
#include "services/operations/common/operation.h"
#include "services/operations/permissions/revoked.h"

namespace tw {
namespace {

Input<QString> planParameter(Operation& operation) {
    return operation.text({.name = input::planId, .help = Tr::tr("The plan's id, as listed by `journal`")});
}

QStringList secretsGivenBefore(const Plan& plan) {
    QStringList names;
    for (const Step& step : plan.steps) {
        for (const Hazard& hazard : step.hazards) {
            names << (hazard.wasSecretGivenBefore ? QStringList{hazard.avertedBy} : QStringList());
        }
    }
    names.removeDuplicates();
    return names;
}

/// The password of an undo or a resume, and whose it is.
class PasswordInputs {
public:
    explicit PasswordInputs(Operation& operation)
        : m_password(operation.secret({.help = Tr::tr("The database password, if a step needs one")})),
          m_user(operation.text(
              {.name = "--db-user",
               .help = Tr::tr("Embed this database user's password again, where publishing would drop it"),
               .valueName = "USER"})),
          m_host(operation.text({.name = "--db-host",
                                 .help = Tr::tr("The host of that database user, if the plan has several"),
                                 .valueName = "HOST"})) {}

    /// A password goes to one login only. The steps of any other stay open, for the next run. The window asks for
    /// passwords in the preview, and so gives none here.
    Plan operator()(Plan plan, const Inputs& in) const {
        const QStringList wanted = in.given(m_user) ? QStringList{namedLogin(plan, in)} : missingSecrets(plan);
        if (wanted.isEmpty() || !in.given(m_password)) {
            const QStringList givenBefore = secretsGivenBefore(plan);
            return givenBefore.size() == 1 ? withSecret(plan, givenBefore.first(), in[m_password]) : plan;
        }
        const QString whose = wanted.first().isEmpty() ? Tr::tr("the database") : wanted.first();
        if (in[m_password].isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("This plan needs the password of %1, which is never stored. Set "
                                                "TABWARDEN_DB_PASSWORD or use --password-stdin.")
                                             .arg(whose));
        }
        if (wanted.size() > 1) {
            plan.notes << Tr::tr(
                              "The password is used for %1 only. Afterwards, resume the plan with the password of %2.")
                              .arg(whose, wanted[1]);
        }
        return withSecret(plan, wanted.first(), in[m_password]);
    }

private:
    QString namedLogin(const Plan& plan, const Inputs& in) const {
        QStringList all = missingSecrets(plan) + welcomeSecrets(plan);
        all.removeDuplicates();
        QStringList named = all;
        named.removeIf([&](const QString& name) {
            return in.given(m_host) ? name != Login{folded(in[m_host]), {}, in[m_user]}.describe()
                                    : !name.startsWith(in[m_user] + ' ') && name != in[m_user];
        });
        if (named.size() != 1) {
            throw Error(
                Fault::BadInput,
                all.join(QString()).isEmpty()
                    ? Tr::tr("No step of this plan can embed a password, so leave out --db-user. If it changes an "
                             "owner, enter the dropped passwords afterwards with `connection update`.")
                    : Tr::tr("Name one of these credentials with --db-user and --db-host: %1.").arg(all.join(", ")));
        }
        return named.first();
    }

    Input<QString> m_password;
    Input<QString> m_user;
    Input<QString> m_host;
};

Task<Plan> planUndoAfterReviews(Site* site, const StepTypes* types, UndoWish wish, std::stop_token stop) {
    const Plan undo = co_await planUndo(site, types, wish, stop);
    co_return co_await site->ask(withoutRevokedRules, undo, undo.undoes);
}

Operation undoOperation(const StepTypes* types) {
    Operation operation{.command = "undo", .help = Tr::tr("Reverse what a plan did, by making a new plan")};
    const auto id = planParameter(operation);
    const auto only = operation.texts({.name = input::onlyIds,
                                       .help = Tr::tr("Only the steps about these items, by id or name"),
                                       .valueName = "ID..."});
    const auto steps =
        operation.texts({.name = input::onlySteps,
                         .help = Tr::tr("Only the steps with these numbers, from the `position` column of `journal`"),
                         .valueName = "N..."});
    operation.afterForesight = PasswordInputs(operation);
    operation.takeHarms();
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planUndoAfterReviews(site, types, {.planId = in[id], .only = in[only], .steps = in[steps]}, stop);
    };
    return operation;
}

Operation resumeOperation(const StepTypes* types) {
    Operation operation{
        .command = "resume",
        .help = Tr::tr("Continue a plan with the steps that were not started, failed or have an unknown result")};
    operation.canBeVerified = true;
    const auto id = planParameter(operation);
    operation.afterForesight = PasswordInputs(operation);
    operation.takeHarms();
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planResume(site, types, in[id], stop);
    };
    return operation;
}

} // namespace

void declareHistory(Catalog& catalog) {
    catalog.operations << undoOperation(&catalog.types) << resumeOperation(&catalog.types);
}

} // namespace tw
