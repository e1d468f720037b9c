#include "app/cli/context.h"
#include "app/cli/operations.h"
#include "services/core/text.h"
#include "services/exports/downloadall.h"
#include "services/exports/viewexport.h"
#include "services/transfer/catalog.h"
#include "services/transfer/download.h"

#include <QFileInfo>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

void showFiles(qint64 done, qint64 total) {
    showProgress(Tr::tr("%L1 of %L2").arg(done).arg(total));
}

Exit printFiles(Context& context, const Report& report) {
    printRows(context.format(), report.table, report.brief);
    say(joinSentences({report.summary, report.caveat}));
    const bool noneSaved =
        !report.table.rows.isEmpty() &&
        std::ranges::all_of(report.table.rows, [](const QVariantList& row) { return row.contains("failed"); });
    return noneSaved ? Exit::Failed : (report.incomplete ? Exit::Partial : Exit::Done);
}

ViewExport viewExportFrom(const Arguments& arguments, const QString& usualFormat = "csv") {
    const qsizetype format = viewFormatSuffixes.indexOf(arguments.optional("--as").value_or(usualFormat).toLower());
    if (format < 0 || (format > 0 && arguments.has("--max-rows"))) {
        throw Error(Fault::BadInput,
                    format < 0
                        ? Tr::tr("--as takes csv, pdf, png or xlsx, not %1.").arg(inQuotes(arguments.text("--as")))
                        : Tr::tr("--max-rows is only for CSV."));
    }
    ViewExport what{.maxAge = arguments.number("--max-age", 0, ViewExport::longestMaxAge),
                    .maxRows = arguments.number("--max-rows", 0, 1'000'000'000),
                    .raw = arguments.has("--raw"),
                    .format = ViewFormat(format),
                    .checksFilters = !arguments.has("--unchecked-filters")};
    for (const QString& filter : arguments.all("--filter")) {
        if (filter.indexOf('=') < 1) {
            throw Error(Fault::BadInput, Tr::tr("--filter takes FIELD=VALUE, not %1.").arg(inQuotes(filter)));
        }
        if (filter.section('=', 1).trimmed().isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("--filter %1 has no value, which Tableau would treat as all values. Give a value.")
                            .arg(inQuotes(filter)));
        }
        what.filters.append({filter.section('=', 0, 0), filter.section('=', 1)});
    }
    return what;
}

/// Those of --items that are of these kinds, or else those that ID names.
QList<Record> itemsToSave(Context& context, const Arguments& arguments, const Kinds& listedKinds,
                          const QString& namedKind) {
    if (!arguments.has("--items")) {
        return context.findAllCurrent(namedKind, arguments.all("ID"));
    }
    const ListedChoice listed = listedItemsOf(context, arguments, listedKinds);
    listed.fresh.require(Tr::tr("Tabwarden could not check which of the items exist, so nothing was saved."));
    return Inputs().setItems({}, listed.items).items({});
}

Exit exportOneView(Context& context, const Arguments& arguments) {
    const QString file = arguments.text("--output");
    const QString suffix = QFileInfo(file).suffix().toLower();
    ViewExport what = viewExportFrom(arguments, viewFormatSuffixes.contains(suffix) ? suffix : "csv");
    what.view = context.findCurrent("view", arguments.text("ID"));
    what.onProgress = [](qint64 rows) { showProgress(Tr::tr("%Ln row(s)", nullptr, int(rows))); };
    const SavedFile saved = runToEnd(exportView(&context.site().session(), what, file, {}));
    printRows(context.format(), {{"file", "row_count", "truncated"}, {{file, saved.rowCount, saved.truncated}}});
    say(saved.notes);
    return Exit::Done;
}

Exit exportManyViews(Context& context, const Arguments& arguments) {
    const ViewExport what = viewExportFrom(arguments);
    const QList<Record> items = itemsToSave(context, arguments, {Kind::View, Kind::Workbook},
                                            arguments.has("--workbooks") ? "workbook" : "view");
    const Report report =
        runToEnd(exportViews(&context.site().session(), what, runToEnd(readViewsAmong(&context.site(), items, {})),
                             arguments.text("--output"), showFiles, {}));
    return printFiles(context, report);
}

Exit exportToCatalog(Context& context, const Arguments& arguments) {
    const bool uploads = arguments.has("--upload");
    const QUrl address = uploads ? parseForeignAddress(arguments.text("--upload"), "--upload") : QUrl();
    const QString token = uploads ? uploadToken() : QString();
    const Report report = exportCatalog(context.cache().database(), arguments.text("--output"),
                                        {arguments.has("--skip-columns"), arguments.has("--skip-fields")});
    const Exit exit = printFiles(context, report);
    if (uploads) {
        runToEnd(uploadCatalog(report, address, token, context.route(), {}));
        say(Tr::tr("Uploaded to %1.").arg(address.host()));
    }
    return exit;
}

Exit download(Context& context, const Arguments& arguments) {
    const QString path = arguments.text("--output");
    const QList<Record> items =
        itemsToSave(context, arguments, contentKinds + Kinds{Kind::Project}, arguments.text("KIND"));
    // A list goes into a folder, however few rows it has.
    const bool isOne = !arguments.has("--items") && items.size() == 1 && items.first().kind() != Kind::Project;
    const DownloadOptions options{!arguments.has("--no-extract"), arguments.number("--revision", 1, 1'000'000),
                                  isOne ? showBytes : showFiles};
    if (isOne) {
        printRows(
            context.format(),
            {{"file"}, {{runToEnd(downloadItem(&context.site().session(), items.first(), path, options, {})).path}}});
        return Exit::Done;
    }
    if (options.revision) {
        throw Error(Fault::BadInput, Tr::tr("--revision works only with a single workbook or data source."));
    }
    return printFiles(context, runToEnd(downloadAll(&context.site(), items, path, options, {})));
}

Exit revisions(Context& context, const Arguments& arguments) {
    const Record item = context.find(arguments.text("KIND"), arguments.text("ID"));
    printRows(context.format(), runToEnd(listRevisions(&context.site().session(), item, {})));
    return Exit::Done;
}

} // namespace

QList<Command> exportCommands() {
    const QList<CliParameter> viewOptions{
        {"--as", "csv, pdf, png or xlsx; by default the ending of the file, or csv", Takes::One, "FORMAT"},
        {"--filter", "Filter the view by one value, which may contain commas; repeat the option for more values",
         Takes::Many, "FIELD=VALUE"},
        {"--unchecked-filters", "Save the file even if the rows show that Tableau ignored a filter", Takes::Nothing},
        {"--max-age", "How old a result from Tableau's own cache may be", Takes::One, "MINUTES"},
        {"--max-rows", "Stop after this many rows", Takes::One, "N"},
        {"--raw", "Save Tableau's data unchanged, without guarding cells that a spreadsheet would run as formulas",
         Takes::Nothing}};
    const CliParameter ids{"ID", "LUIDs, names or paths", Takes::Many, {}, true};
    const CliParameter folder{"-o,--output", "The folder to save the files in", Takes::Required, "DIR"};
    return QList<Command>{
        {"export view", "Save a view as data, a PDF or an image",
         QList<CliParameter>{
             {"ID", "A LUID, name or path"},
             {"-o,--output", "The file to save; it appears only once it is complete", Takes::Required, "FILE"}} +
             viewOptions,
         exportOneView},
        {"export views", "Save many views, each to a file",
         QList<CliParameter>{
             ids, itemsFile, folder, {"--workbooks", "The IDs are workbooks: save all their views", Takes::Nothing}} +
             viewOptions,
         exportManyViews},
        {"export catalog",
         "Save the cache as Castor-style JSON files",
         {folder,
          {"--skip-columns", "Leave out database columns", Takes::Nothing},
          {"--skip-fields", "Leave out fields", Takes::Nothing},
          {"--upload", "Then upload each file to this address, with the token in TABWARDEN_UPLOAD_TOKEN", Takes::One,
           "URL"}},
         exportToCatalog},
        {"download",
         "Save workbooks, data sources, flows, or all that a project holds",
         {{"KIND", "workbook, datasource, flow or project", Takes::One, {}, true},
          ids,
          itemsFile,
          {"-o,--output", "A folder, or for one item a file", Takes::Required, "PATH"},
          {"--no-extract", "Leave out the extract's data", Takes::Nothing},
          {"--revision", "Download this revision instead of the current one", Takes::One, "N"}},
         download},
        {"revisions",
         "List the revisions of a workbook or data source",
         {{"KIND", "workbook or datasource"}, {"ID", "A LUID, name or path"}},
         revisions}};
}

} // namespace tw::cli
