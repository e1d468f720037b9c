#include "app/cli/context.h"
#include "services/core/text.h"
#include "services/transfer/viewexport.h"

namespace tw::cli {
namespace {

using Takes = Parameter::Takes;

Exit exportView(Context& context, const Arguments& arguments) {
    if (arguments.optional("--as").value_or("csv").toLower() != "csv") {
        throw Error(Fault::BadInput, Tr::tr("--as takes csv, not %1.").arg(inQuotes(arguments.text("--as"))));
    }
    const QString file = arguments.text("--output");
    if (file.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("-o needs the name of a file."));
    }
    ViewExport what{.maxAge = arguments.number("--max-age", 0, ViewExport::longestMaxAge),
                    .maxRows = arguments.number("--max-rows", 0, 1'000'000'000),
                    .raw = arguments.has("--raw")};
    for (const QString& filter : arguments.all("--filter")) {
        if (filter.indexOf('=') < 1) {
            throw Error(Fault::BadInput, Tr::tr("--filter takes FIELD=VALUE, not %1.").arg(inQuotes(filter)));
        }
        what.filters.append({filter.section('=', 0, 0), filter.section('=', 1)});
    }
    what.view = context.find("view", arguments.text("ID"));
    what.onProgress = [](qint64 rows) { showProgress(countOf(rows, Tr::tr("row"), Tr::tr("rows"))); };
    const ViewData data = runToEnd(exportViewData(&context.site().session(), what, file, {}));
    printRows(context.format(), {{"file", "row_count", "truncated"}, {{file, data.rowCount, data.truncated}}});
    say(oneSheetNote(what.view));
    say(data.notes.join('\n'));
    return Exit::Done;
}

} // namespace

QList<Command> exportCommands() {
    return {{"export view",
             "Save a view's data",
             {{"ID", "A LUID, name or path"},
              {"-o,--output", "The file, which appears only when whole", Takes::Required, "FILE"},
              {"--as", "csv", Takes::One, "FORMAT"},
              {"--filter", "One value, commas and all; repeat a field for several", Takes::Many, "FIELD=VALUE"},
              {"--max-age", "How old a result from Tableau's own cache may be", Takes::One, "MINUTES"},
              {"--max-rows", "Stop after this many rows", Takes::One, "N"},
              {"--raw", "The server's bytes, with no guard against formulas", Takes::Nothing}},
             exportView}};
}

} // namespace tw::cli
