// Access reviews, from their start to their evidence.

#include "app/cli/letters.h"
#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "services/core/text.h"
#include "services/reviews/sheets.h"
#include "services/reviews/start.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit beginReview(Context& context, const Arguments& arguments) {
    const QString project = context.findCurrent("project", arguments.text("--in")).id();
    const QString file = arguments.text("--output");
    const StartedReview started = runToEnd(startReview(&context.site(), arguments.text("NAME"), project, file, {}));
    context.printSaved(file, started.lines);
    say(started.caveat);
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

Exit decideReview(Context& context, const Arguments& arguments) {
    const QString name = arguments.text("NAME");
    const QList<ReviewDecision> decisions = readReviewSheet(context.cache().database(), name, arguments.text("FILE"));
    runToEnd(
        awaited(context.cache().write([&](Store& store) { decide(store, name, decisions, arguments.text("--by")); })));
    Table table{{"line", "decision", "note"}};
    for (const ReviewDecision& each : decisions) {
        table.rows.append({each.line, each.word, orNull(each.note)});
    }
    printRows(context.format(), table);
    say(reviewLinesReport(context.cache().database(), name).summary);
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
             {name, {"--in", "A LUID, name or path", Takes::Required, "PROJECT"}, sheet},
             beginReview},
            {"review export", "Save a review's spreadsheet again", {name, sheet}, exportReview},
            {"review send", "Mail each project owner a spreadsheet of their undecided lines",
             QList<CliParameter>{name} + mailParameters(), sendReview},
            {"review decide",
             "Import the keep and revoke decisions from a completed spreadsheet",
             {name, {"FILE", "CSV or xlsx"}, {"--by", "Who made the decisions", Takes::Required, "REVIEWER"}},
             decideReview},
            extendedCommand("review close", {}, endReview),
            {"review discard",
             "Remove an open review",
             {name, {"--yes", "Remove the review; without this nothing is changed", Takes::Nothing}},
             dropReview}};
}

} // namespace tw::cli
