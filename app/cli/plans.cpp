#include "app/cli/plans.h"

#include "app/cli/interruption.h"
#include "app/cli/viewoptions.h"
#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/catalog/followups.h"
#include "services/operations/preview/outcome.h"
#include "services/operations/preview/preview.h"
#include "services/operations/preview/verification.h"

namespace tw::cli {
namespace {

constexpr qsizetype mostNamed = 25;

/// Null if the change in access is not known.
QVariant usersCell(const std::optional<AccessChange>& change, QStringList AccessChange::* which) {
    return !change || (change->unsure && change->isEmpty()) ? QVariant() : (*change).*which;
}

void saySite(const Context& context, const Plan& plan) {
    const Profile profile = context.profile();
    const QString site =
        profile.connection.site.isEmpty() ? Tr::tr("the default site") : inQuotes(profile.connection.site);
    say(plan.steps.isEmpty() ? QString()
                             : Tr::tr("This changes %1 on %2.").arg(site, profile.connection.server.host()));
}

void sayAccess(Context& context, const Plan& plan) {
    if (!plan.access) {
        return;
    }
    say(plan.access->describe());
    for (const auto& [wording, ids] : {std::pair(Tr::tr("Gain access: %1"), plan.access->gainsAny),
                                       std::pair(Tr::tr("Lose access: %1"), plan.access->losesAny)}) {
        say(ids.isEmpty() ? QString()
                          : wording.arg(someOf(namesOfUsers(context.cache().database(), plan, ids), mostNamed)));
    }
}

/// With the options that lead to the same site and cache.
QString onThisSite(const Context& context, const Arguments& arguments, CommandLine line) {
    const bool isOneOfMany = arguments.has("--all-sites");
    const Profile profile = context.profile();
    const bool namesProfile = !profile.id.isEmpty() && (isOneOfMany || arguments.has("--profile"));
    const bool namesCache = arguments.has("--cache") || (isOneOfMany && profile.id.isEmpty());
    return shellText({line.addOption("--profile", namesProfile ? profile.name : QString())
                          .addOption("--cache", namesCache ? context.cachePath() : QString())});
}

/// Says what has become of the numbers. It never undoes the plan.
Exit verify(Context& context, const Arguments& arguments, const Plan& plan, const Verification& verification) {
    say(verification.doubt);
    if (verification.baseline.isEmpty()) {
        say(Tr::tr("No view was found that the plan can affect, so no numbers were checked."));
        return verification.doubt.isEmpty() ? Exit::Done : Exit::Partial;
    }
    say(Tr::tr("Checking the numbers, once Tableau's cache no longer holds the earlier ones."));
    const auto [comparison, error] = runToEnd(attempt(endVerification(&context.site(), verification, showFiles, {})));
    say(error ? Tr::tr("The numbers could not be checked. %1").arg(error->message()) : comparison.report().summary);
    for (const ViewVerdict& view : comparison.views) {
        say(view.kind == ViewVerdict::Kind::Same ? QString() : QString("  %1: %2").arg(view.name, view.detail));
    }
    const bool hasChanged = !comparison.changedViews().isEmpty();
    if (!error && !hasChanged && !comparison.hasUnproven()) {
        return verification.doubt.isEmpty() ? Exit::Done : Exit::Partial;
    }
    say(Tr::tr("To compare again and see the cells: %1")
            .arg(onThisSite(context, arguments, {"baseline compare", {verification.baseline}, {{"--cells"}}})));
    say(hasChanged
            ? Tr::tr("To undo the plan: %1").arg(onThisSite(context, arguments, {"undo", {plan.id}, {{"--yes"}}}))
            : QString());
    return hasChanged ? Exit::Findings : Exit::Partial;
}

void sayWhatIsLeft(Context& context, const Arguments& arguments, const Plan& plan) {
    const bool isOneOfMany = arguments.has("--all-sites");
    const Profile profile = context.profile();
    if (isOneOfMany && profile.id.isEmpty()) {
        say(Tr::tr("To undo this or follow it up, connect to the site %1 (TABWARDEN_SITE), with --cache %2.")
                .arg(inQuotes(profile.connection.site), inQuotes(context.cachePath())));
    }
    const auto suggest = [&](CommandLine line) { say("  " + onThisSite(context, arguments, line).append(" --yes")); };
    for (const FollowUp& followUp : followUpsOf(context.cache().database(), plan)) {
        say(followUp.heading);
        std::ranges::for_each(followUp.commands, suggest);
    }
}

} // namespace

Plan previewOrApply(Context& context, const Arguments& arguments, Plan plan,
                    std::optional<QDeadlineTimer> jobDeadline) {
    plan = context.cache().database().snapshot([&plan](Database& database) { return previewPlan(database, plan); });
    plan.reason = arguments.text("--reason");
    saySite(context, plan);
    sayAccess(context, plan);
    if (arguments.has("--yes")) {
        Interruption interruption(Tr::tr("Stopping the plan %1 once the steps under way have ended.").arg(plan.id));
        const ApplyOptions options{.halt = interruption.asked(),
                                   .onStep =
                                       [done = 0, total = plan.steps.size()](qsizetype, const Step&) mutable {
                                           showProgress(Tr::tr("Step %L1 of %L2").arg(++done).arg(total));
                                       },
                                   .onBytes = showBytes,
                                   .jobDeadline = jobDeadline};
        plan = runToEnd(applyPlan(&context.site(), plan, options, interruption.overdue()));
        if (std::ranges::count(plan.steps, StepStatus::Planned, &Step::status) > 0) {
            plan.notes << howToResume(plan.id);
            plan.fallsShort = true;
        } else if (std::ranges::any_of(plan.steps, [](const Step& step) {
                       return step.isOpen() && step.refusalFor(step.hazards).isEmpty();
                   })) {
            plan.notes
                << Tr::tr("`tabwarden-cli resume %1 --yes` tries the failed and unknown steps again.").arg(plan.id);
        }
    }
    if (plan.makeFinal) {
        plan.notes << Tr::tr("For this preview, only new and modified items were read from Tableau. With --yes, the "
                             "connections of all items are read first, so the plan may get more steps.");
    }
    say(plan.notes.join('\n'));
    sayWhatIsLeft(context, arguments, plan);
    say(hasFailedTrial(plan) ? describeProblem(plan) : QString());
    for (const Step& step : plan.steps) {
        if (!step.isFine() && outcomeOf(plan, step) != StepOutcome::NotSent &&
            !(step.change->isTrial() && hasFailedTrial(plan))) {
            say(QString("%1: %2. %3").arg(step.name, statusName(step.status), step.reason));
        }
    }
    if (plan.steps.isEmpty() ? !plan.recordLast : !arguments.has("--yes")) {
        say(plan.steps.isEmpty() ? Tr::tr("There is nothing to do.")
                                 : Tr::tr("Nothing was changed. Add --yes to apply this."));
    }
    return plan;
}

Exit carryOut(Context& context, const Arguments& arguments, const Plan& plan) {
    std::optional<Verification> verification;
    // A plan that was started with --verify is still checked when it is resumed.
    if (arguments.has("--yes") && !plan.steps.isEmpty() &&
        (arguments.has("--verify") || BaselineStore(context.site().cache().path()).has(baselineNameOf(plan)))) {
        requireWritable(context.site().connection());
        verification = runToEnd(beginVerification(&context.site(), plan, showFiles, {}));
    }
    const Plan ended = previewOrApply(context, arguments, plan);
    Table table{{"plan_id", "action", "kind", "id", "status", "detail", "name", "gains", "loses", "view_gains",
                 "view_loses", "access_complete", "gains_any", "loses_any", "connection_id"}};
    // A placeholder means nothing to the reader, except in an undo, where it is the id that the item had.
    QSet<QString> notMadeYet;
    for (const Step& step : ended.steps) {
        const QString id = notMadeYet.contains(step.item.id) ? QString() : step.item.id;
        if (step.item.id.isEmpty() && ended.undoes.isEmpty()) {
            notMadeYet << step.placeholder;
        }
        table.rows.append(
            {ended.id, step.action(), kindName(step.item.kind()), orNull(id), statusName(step.status), step.detail(),
             step.name, usersCell(step.access, &AccessChange::gains), usersCell(step.access, &AccessChange::loses),
             usersCell(step.viewAccess, &AccessChange::gains), usersCell(step.viewAccess, &AccessChange::loses),
             step.access ? QVariant(!step.access->unsure) : QVariant(), usersCell(step.access, &AccessChange::gainsAny),
             usersCell(step.access, &AccessChange::losesAny), orNull(step.change->connectionId())});
    }
    context.printTable(table, {"name", "status", "kind", "detail", "id"});
    if (context.format() == Format::Table && arguments.has("--yes") && !ended.steps.isEmpty()) {
        say(Tr::tr("The plan's id, for `undo` and `resume`, is %1.").arg(ended.id));
    }
    const Exit verified = verification ? verify(context, arguments, ended, *verification) : Exit::Done;
    const auto fine = std::ranges::count_if(ended.steps, &Step::isFine);
    if (verified == Exit::Findings || (fine == ended.steps.size() && !ended.fallsShort)) {
        return verified;
    }
    // An undo that can take nothing back has failed. Any other plan with no steps has only left something out.
    return fine == 0 && (!ended.steps.isEmpty() || !ended.undoes.isEmpty()) ? Exit::Failed : Exit::Partial;
}

} // namespace tw::cli
