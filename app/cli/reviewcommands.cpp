// Access reviews, from their start to their evidence.

#include "app/cli/environment.h"
#include "app/cli/letters.h"
#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "services/core/text.h"
#include "services/reviews/reports.h"
#include "services/reviews/sheets.h"
#include "services/reviews/start.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit beginReview(Context& context, const Arguments& arguments) {
    if (arguments.has("--in") == arguments.has("--site")) {
        throw Error(Fault::BadInput, Tr::tr("Give either --in PROJECT or --site."));
    }
    const QString project =
        arguments.has("--in") ? context.findCurrent("project", arguments.text("--in")).id() : QString();
    const Policy policy = readPolicy(arguments.optional("--policy").value_or(variable("POLICY")));
    const QString file = arguments.text("--output");
    const StartedReview started =
        runToEnd(startReview(&context.site(), arguments.text("NAME"), project, file, {}, policy));
    context.printSaved(file, started.lines);
    say(joinSentences({started.caveat, started.remark}));
    return started.caveat.isEmpty() ? Exit::Done : Exit::Partial;
}

Exit exportReview(Context& context, const Arguments& arguments) {
    Database& database = context.cache().database();
    const QString file = arguments.text("--output");
    context.printSaved(file, writeReviewSheet(linesOf(database, reviewNamed(database, arguments.text("NAME"))), file));
    return Exit::Done;
}

Exit sendReview(Context& context, const Arguments& arguments) {
    Site& site = context.siteToAsk();
    const AccessReview review = openReviewNamed(site.cache().database(), arguments.text("NAME"));
    return mailLetters(context, arguments,
                       noticeOfReview(review, arguments.text("--message"), parseDeadline(arguments.text("--deadline"))),
                       [&] { return reviewLetters(&site, review, {}); });
}

/// Empty if there is nothing to sign in with.
QString accountOf(Context& context) {
    Site* site = nullptr;
    try {
        site = &context.site();
    } catch (const Error&) {
        return {};
    }
    return runToEnd(recordingAccount(site, {}));
}

Exit decideReview(Context& context, const Arguments& arguments) {
    const QString name = arguments.text("NAME");
    Database& database = context.cache().database();
    if (arguments.has("--owner") && !arguments.has("--grantee")) {
        throw Error(Fault::BadInput,
                    Tr::tr("--owner limits a decision that is made with --grantee. Give both, or neither."));
    }
    const QString owner =
        arguments.has("--owner") ? ownerInReview(database, name, arguments.text("--owner")) : QString();
    const QList<ReviewDecision> decisions =
        arguments.has("--grantee")
            ? decisionsForGrantees(database, name, {granteeInReview(database, name, arguments.text("--grantee"))},
                                   {.word = arguments.text("FILE")}, owner)
            : readReviewSheet(database, name, arguments.text("FILE"));
    const Reviewer reviewer{arguments.text("--by"), accountOf(context)};
    say(runToEnd(
        awaited(context.cache().write([&](Store& store) { return decide(store, name, decisions, reviewer); }))));
    if (reviewer.account.isEmpty()) {
        say(Tr::tr("Tabwarden could not sign in to Tableau, so no account is recorded beside the reviewer's name."));
    }
    Table table{{"line", "decision", "note"}};
    for (const ReviewDecision& each : decisions) {
        table.rows.append({each.line, each.word, orNull(each.note)});
    }
    printRows(context.format(), table);
    say(decisions.isEmpty() ? Tr::tr("No line was decided, and no earlier decision was changed.") : QString());
    say(granteesReport(database, name).summary);
    return Exit::Done;
}

Exit endReview(Context& context, const Arguments& arguments, const Operation& operation) {
    const Plan plan = planOf(context, arguments, operation);
    const Exit exit = carryOut(context, arguments, plan);
    if (exit == Exit::Done) {
        say(arguments.has("--yes") ? QString() : Tr::tr("Add --yes to close the review."));
    } else if (!plan.fallsShort) {
        say(Tr::tr("The review stays open. Fix the problems, then close it again."));
    }
    return exit;
}

Exit dropReview(Context& context, const Arguments& arguments) {
    const QString name = openReviewNamed(context.cache().database(), arguments.text("NAME")).name;
    if (arguments.has("--yes")) {
        runToEnd(awaited(context.cache().write([&name](Store& store) { discardReview(store, name); })));
    } else {
        say(Tr::tr("Nothing was removed. Add --yes to remove the review with its decisions."));
    }
    printRows(context.format(), {{"name", "state"}, {{name, arguments.has("--yes") ? "discarded" : "open"}}});
    return Exit::Done;
}

} // namespace

QList<Command> reviewCommands() {
    const CliParameter name{"NAME", "The review's name"};
    const CliParameter sheet{"-o,--output", "CSV, or a spreadsheet with a drop-down if FILE ends in .xlsx",
                             Takes::Required, "FILE"};
    return {{"review start",
             "Start a review that lists each permission rule in and below a project, to keep or to revoke",
             {name,
              {"--in", "A LUID, name or path", Takes::One, "PROJECT"},
              {"--site", "Review all projects", Takes::Nothing},
              {"--policy",
               "The policy file, which says what a large group is and when an item is unused; or set TABWARDEN_POLICY",
               Takes::One, "FILE"},
              sheet},
             beginReview},
            {"review export", "Save a review's spreadsheet again", {name, sheet}, exportReview},
            {"review send", "Mail each project owner a spreadsheet of their undecided lines",
             QList<CliParameter>{name} + mailParameters(), sendReview},
            {"review decide",
             "Import the decisions from a completed spreadsheet, or decide all lines of one user or group",
             {name,
              {"FILE", "CSV or xlsx; with --grantee, the word keep or revoke"},
              {"--grantee", "Decide the undecided lines of this user, group or group set", Takes::One, "ID"},
              {"--owner", "With --grantee: only in the projects of this owner", Takes::One, "NAME"},
              {"--by", "Who made the decisions", Takes::Required, "REVIEWER"}},
             decideReview},
            extendedCommand("review close", {}, endReview),
            {"review discard",
             "Remove an open review",
             {name, {"--yes", "Remove the review; without this nothing is changed", Takes::Nothing}},
             dropReview}};
}

} // namespace tw::cli
