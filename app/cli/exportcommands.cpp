#include "app/cli/context.h"
#include "app/cli/operations.h"
#include "app/cli/viewoptions.h"
#include "services/core/text.h"
#include "services/exports/downloadall.h"
#include "services/exports/viewbatch.h"
#include "services/transfer/catalog.h"
#include "services/transfer/download.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit printFiles(Context& context, const Report& report) {
    printRows(context.format(), report.table, report.brief);
    say(joinSentences({report.summary, report.caveat}));
    const bool noneSaved =
        !report.table.rows.isEmpty() &&
        std::ranges::all_of(report.table.rows, [status = report.table.columns.indexOf("status")](
                                                   const QVariantList& row) { return row.value(status) == "failed"; });
    return noneSaved ? Exit::Failed : (report.incomplete ? Exit::Partial : Exit::Done);
}

ViewExport viewExportFrom(const Arguments& arguments, const QString& usualFormat = "csv") {
    const qsizetype format = viewFormatSuffixes.indexOf(arguments.optional("--as").value_or(usualFormat).toLower());
    if (format < 0 || (!ViewExport{.format = ViewFormat(format)}.isData() && arguments.has("--max-rows"))) {
        throw Error(
            Fault::BadInput,
            format < 0 ? Tr::tr("--as takes csv, json, pdf, png or xlsx, not %1.").arg(inQuotes(arguments.text("--as")))
                       : Tr::tr("--max-rows is only for CSV and JSON."));
    }
    ViewExport what{.filters = filtersOf(arguments),
                    .maxAge = arguments.number("--max-age", 0, ViewExport::longestMaxAge),
                    .maxRows = arguments.number("--max-rows", 0, 1'000'000'000),
                    .raw = arguments.has("--raw"),
                    .format = ViewFormat(format),
                    .checksFilters = !arguments.has("--unchecked-filters")};
    return what;
}

/// The data waits in a file until it is known to be whole, so that a failed export prints nothing.
void printView(Context& context, ViewExport what) {
    if (!what.isData()) {
        throw Error(Fault::BadInput, Tr::tr("Only CSV and JSON can go to stdout. Give --output a file."));
    }
    what.hasByteOrderMark = false;
    const QTemporaryDir folder;
    QFile file(folder.filePath("data"));
    const SavedFile saved = runToEnd(exportView(&context.site(), what, file.fileName(), {}));
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(Fault::Storage, Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
    }
    showProgress({});
    if (file.peek(3) == utf8Mark) {
        file.skip(3);
    }
    while (!file.atEnd()) {
        printBytes(file.read(1 << 20));
    }
    say(joinSentences({saved.notes, saved.truncated ? Tr::tr("The view has more rows than --max-rows.") : QString()}));
}

Exit exportOneView(Context& context, const Arguments& arguments) {
    const QString file = arguments.text("--output");
    const QString suffix = QFileInfo(file).suffix().toLower();
    ViewExport what = viewExportFrom(arguments, viewFormatSuffixes.contains(suffix) ? suffix : "csv");
    what.view = context.findCurrent("view", arguments.text("ID"));
    what.onProgress = [](qint64 rows) { showProgress(Tr::tr("%Ln row(s)", nullptr, int(rows))); };
    if (file == u"-") {
        printView(context, what);
        return Exit::Done;
    }
    const SavedFile saved = runToEnd(exportView(&context.site(), what, file, {}));
    printRows(context.format(), {{"file", "row_count", "truncated"}, {{file, saved.rowCount, saved.truncated}}});
    say(saved.notes);
    return Exit::Done;
}

Exit exportManyViews(Context& context, const Arguments& arguments) {
    ViewBatch batch{viewExportFrom(arguments), arguments.text("--output"), arguments.text("--name"),
                    arguments.text("--each"), arguments.all("--each-value")};
    batch.what.allSheets = arguments.has("--all-sheets");
    batch.check();
    if (batch.folder == u"-") {
        throw Error(Fault::BadInput,
                    Tr::tr("Several views cannot go to stdout. Give --output a folder, or use `export view`."));
    }
    const QList<Record> items = viewsOrWorkbooks(context, arguments);
    const QList<Record> views = runToEnd(readViewsAmong(&context.site(), items, {}));
    return printFiles(context, runToEnd(exportViews(&context.site(), batch, views, showFiles, {})));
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
        {"--as", "csv, json, pdf, png or xlsx; by default the ending of the file, or csv", Takes::One, "FORMAT"},
        viewFilter,
        {"--unchecked-filters", "Save the file even if the rows show that Tableau ignored a filter", Takes::Nothing},
        {"--max-age", "How old a result from Tableau's own cache may be", Takes::One, "MINUTES"},
        {"--max-rows", "Stop after this many rows", Takes::One, "N"},
        {"--raw", "Save Tableau's data unchanged, without guarding cells that a spreadsheet would run as formulas",
         Takes::Nothing}};
    const CliParameter ids{"ID", "LUIDs, names or paths", Takes::Many, {}, true};
    const CliParameter folder{"-o,--output", "The folder to save the files in", Takes::Required, "DIR"};
    return QList<Command>{
        {"export view", "Save a view as data, a PDF or an image",
         QList<CliParameter>{{"ID", "A LUID, name or path"},
                             {"-o,--output", "The file to save, which appears only once it is complete; - for stdout",
                              Takes::Required, "FILE"}} +
             viewOptions,
         exportOneView},
        {"export views", "Save many views, each to a file",
         QList<CliParameter>{
             ids,
             itemsFile,
             folder,
             {"--workbooks", "The IDs are workbooks: save all their views", Takes::Nothing},
             {"--each", "Save a file for each value of this field", Takes::One, "FIELD"},
             {"--each-value", "With --each: only this value, instead of all in the view's data; repeat it for more",
              Takes::Many, "VALUE"},
             {"--all-sheets", "Save a file for each sheet of a dashboard; it needs REST API 3.30", Takes::Nothing},
             {"--name",
              "Name the files from {view}, {workbook}, {project}, {value}, {sheet} and {date}, with / for folders; "
              "they replace those of an earlier run",
              Takes::One, "PATTERN"}} +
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
