#include "app/cli/allsites.h"
#include "app/cli/operations.h"
#include "app/cli/viewoptions.h"
#include "services/baselines/comparebaseline.h"
#include "services/baselines/takebaseline.h"
#include "services/core/text.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit takeViews(Context& context, const Arguments& arguments) {
    const QList<ViewFilter> filters = filtersOf(arguments);
    const BaselineWish wish{arguments.text("NAME"), viewsOrWorkbooks(context, arguments), filters,
                            arguments.has("--replace")};
    return context.print(runToEnd(takeBaseline(&context.site(), wish, showFiles, {})));
}

Exit compareViews(Context& context, const Arguments& arguments) {
    const CompareRules rules{Tolerance::parse(arguments.optional("--tolerance").value_or("0")),
                             arguments.all("--ignore")};
    const bool isOfOtherSite = arguments.has("--from") || qEnvironmentVariableIsSet("TABWARDEN_FROM_SITE");
    Site& site = context.site();
    const BaselineStore store(isOfOtherSite ? otherSiteOf(context, arguments).cachePath : site.cache().path());
    const BaselineComparison comparison =
        runToEnd(compareBaseline(&site, {store.named(arguments.text("NAME")), rules, isOfOtherSite}, showFiles, {}));
    const Report report = arguments.has("--cells") ? comparison.cellsReport() : comparison.report();
    if (const QString file = arguments.text("--output");
        file.endsWith(".html", Qt::CaseInsensitive) || file.endsWith(".htm", Qt::CaseInsensitive)) {
        comparison.writeEvidence(file);
        context.printSaved(file, comparison.views.size());
        say(joinSentences({report.summary, report.caveat}));
    } else {
        context.print(report);
    }
    if (!comparison.changedViews().isEmpty()) {
        return Exit::Findings;
    }
    return comparison.hasUnproven() ? Exit::Partial : Exit::Done;
}

Exit listBaselines(Context& context, const Arguments& /*arguments*/) {
    return context.print(BaselineStore(context.cachePath()).list());
}

Exit removeBaseline(Context& context, const Arguments& arguments) {
    BaselineStore(context.cachePath()).remove(arguments.text("NAME"));
    context.printTable({Columns().text("removed", Tr::tr("Removed")), {{arguments.text("NAME")}}});
    return Exit::Done;
}

} // namespace

QList<Command> baselineCommands() {
    const CliParameter name{"NAME", "The baseline's name"};
    return {
        {"baseline take",
         "Keep the data of views, to compare it later",
         {name,
          {"ID", "LUIDs, names or paths of views", Takes::Many, {}, true},
          itemsFile,
          {"--workbooks", "The IDs are workbooks: take all their views", Takes::Nothing},
          viewFilter,
          {"--replace", "Replace a baseline of this name", Takes::Nothing}},
         takeViews},
        {"baseline compare",
         "Read the views of a baseline again, and say whether their numbers have changed",
         {name,
          {"--tolerance", "Allow each number to differ by this much, such as 0.5 or 1%", Takes::One, "X"},
          {"--ignore", "Leave this column out; repeat it for more", Takes::Many, "COLUMN"},
          {"--cells", "Show the cells that differ, instead of a row for each view", Takes::Nothing},
          {"--from",
           "The baseline is this profile's, and its views are found here by their paths; or set TABWARDEN_FROM_SITE",
           Takes::One, "PROFILE"},
          {"-o,--output", "Save the rows as a .csv or .xlsx file, or a page of evidence as an .html file", Takes::One,
           "FILE"}},
         compareViews},
        {"baseline list", "List the baselines of this site, with their sizes", {}, listBaselines},
        {"baseline remove", "Delete a baseline and its data from this computer", {name}, removeBaseline}};
}

} // namespace tw::cli
