#include "app/cli/context.h"
#include "services/core/text.h"
#include "services/documents/difference.h"
#include "services/documents/parts.h"
#include "services/transfer/serverdocument.h"
#include "services/transfer/tableexport.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

std::optional<int> revisionIn(const Arguments& arguments, const QString& option) {
    const std::optional<qint64> number = arguments.number(option, 1, 1'000'000'000);
    return number ? std::optional(int(*number)) : std::nullopt;
}

Document revisionOnSite(Context& context, const Record& item, std::optional<int> revision) {
    return runToEnd(readServerDocument(&context.site(), item, {.revision = revision}, {}));
}

Exit inspect(Context& context, const Arguments& arguments) {
    const DocumentPart& part =
        documentPart(arguments.optional("--part").value_or(arguments.has("--unused") ? "fields" : "sources"));
    const QString output = arguments.text("--output");
    if (arguments.has("--unused") && part.name != u"fields") {
        throw Error(Fault::BadInput, Tr::tr("--unused applies only to --part fields. Leave out one of the two."));
    }
    const std::optional<int> revision = revisionIn(arguments, "--revision");
    if (revision && !arguments.has("ID")) {
        throw Error(Fault::BadInput, Tr::tr("A file has no revisions. Give `inspect KIND ID --revision N`."));
    }
    const Document document =
        arguments.has("ID")
            ? revisionOnSite(context, context.find(arguments.text("FILE"), arguments.text("ID")), revision)
            : readDocument(arguments.text("FILE"));
    if (arguments.has("--unused") && !document.isWorkbook) {
        throw Error(Fault::BadInput,
                    Tr::tr("Which fields of a data source are unused depends on the workbooks that read it. For a "
                           "published one, run `dictionary DATASOURCE --where workbooks=0`."));
    }
    const Table rows = arguments.has("--unused") ? onlyUnused(part.rows(document)) : part.rows(document);
    if (output.isEmpty()) {
        printRows(context.format(), rows, part.brief);
    } else if (output.endsWith(".xlsx", Qt::CaseInsensitive) && !arguments.has("--part") &&
               !arguments.has("--unused")) {
        exportDocument(document, output);
        say(Tr::tr("Saved %1, with a tab for each part.").arg(output));
    } else {
        context.printSaved(output, exportTable(rows, output));
    }
    say(summaryOf(document));
    return Exit::Done;
}

Exit diff(Context& context, const Arguments& arguments) {
    const QString first = arguments.text("OLD");
    const QString second = arguments.text("NEW");
    Document before;
    Document after;
    if (arguments.has("--revision")) {
        const Record item = context.find(first, second);
        before = revisionOnSite(context, item, revisionIn(arguments, "--revision"));
        after = revisionOnSite(context, item, revisionIn(arguments, "--to-revision"));
    } else if (arguments.has("--to-revision") || first == u"workbook" || first == u"datasource") {
        throw Error(Fault::BadInput, Tr::tr("Give the older revision with --revision N. `revisions` lists them."));
    } else {
        before = readDocument(first);
        after = readDocument(second);
    }
    const Report report = differenceOf(before, after);
    printRows(context.format(), report.table, report.brief);
    say(joinSentences({report.summary, report.caveat}));
    return Exit::Done;
}

} // namespace

QList<Command> fileCommands() {
    return {
        {"inspect",
         "Show what is inside a workbook, data source or flow, from a file or from the site",
         {{"FILE", "A .twb, .twbx, .tds, .tdsx, .tfl or .tflx file; or, before an ID, workbook, datasource or flow"},
          {"ID", "A LUID, name or path", Takes::Optional},
          {"--part",
           "sources (the default), connections, tables, joins, fields, uses, filters, parameters, sheets, "
           "user_filters, or a flow's outputs",
           Takes::One, "PART"},
          {"--unused", "Only the fields that the workbook does not use", Takes::Nothing},
          {"-o,--output", "Save the part as .csv, .xlsx or .html; an .xlsx file without --part gets every part",
           Takes::One, "FILE"},
          {"--revision", "For an item on the site: inspect this revision instead of the current one", Takes::One, "N"}},
         inspect},
        {"diff",
         "Show the differences between two files, or two revisions",
         {{"OLD", "A file; or, with --revision, workbook or datasource"},
          {"NEW", "A file; or, with --revision, a LUID, name or path"},
          {"--revision", "The older revision", Takes::One, "N"},
          {"--to-revision", "The newer revision; the current one by default", Takes::One, "N"}},
         diff}};
}

} // namespace tw::cli
