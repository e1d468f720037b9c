#include "app/cli/command.h"
#include "app/cli/context.h"
#include "services/cache/audience.h"
#include "services/cache/resolve.h"
#include "services/core/text.h"
#include "services/lineage/catalogue.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/tableau/metadata.h"

#include <QJsonDocument>
#include <QTextStream>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

constexpr qint64 maxQueryCharacters = 1 << 20;

Exit answer(Context& context, const QString& kind, const QString& id,
            const std::function<Report(Database&, const QList<qint64>&)>& make) {
    Database& database = context.cache().database();
    const QList<qint64> roots = findNodes(database, kind.toLower(), id);
    Report report = make(database, roots);
    if (roots.isEmpty()) {
        const Report known = lineageReport(database, kind == "column" || kind == "field");
        const Stream* listed = findKind(kind.toLower());
        const bool exists = listed != nullptr && !resolve(database, *listed, id).isNull();
        report.summary = Tr::tr("Lineage has no %1 %2.").arg(kind, inQuotes(id));
        if (!known.incomplete && !exists) {
            throw Error(Fault::BadInput, report.summary + ' ' +
                                             Tr::tr("Look for it with `search`, or sync if it is new. Tableau may also "
                                                    "hide its name from this account."));
        }
        report.caveat = known.incomplete ? known.caveat : Tr::tr("The Metadata API has not indexed it yet, or cannot.");
        report.incomplete = true;
    }
    return context.print(report, streams({Kind::LineageNode}));
}

Command walkCommand(const char* words, const char* help, Direction direction) {
    return {words,
            help,
            {{"KIND", "database, table, column, field, datasource, flow, workbook or view"},
             {"ID", "A LUID, database.schema.table.column, or source/field; leading parts may be left off"},
             {"--no-parts", "Leave out columns, fields, sheets and embedded sources", Takes::Nothing},
             reportFile},
            [direction](Context& context, const Arguments& arguments) {
                return answer(context, arguments.text("KIND"), arguments.text("ID"),
                              [&](Database& database, const QList<qint64>& roots) {
                                  Report report = impactReport(database, roots, direction);
                                  report = direction == Direction::Down ? withAudience(database, report) : report;
                                  return arguments.has("--no-parts") ? withoutParts(report) : report;
                              });
            }};
}

Command sourceCommand(const char* words, const char* help, Report (*make)(Database&, qint64)) {
    return {words,
            help,
            {{"ID", "A published data source's LUID, name or path"}, reportFile},
            [make](Context& context, const Arguments& arguments) {
                return answer(context, "datasource", arguments.text("ID"),
                              [make](Database& database, const QList<qint64>& roots) {
                                  return withAudience(database, make(database, roots.value(0)));
                              });
            }};
}

Exit formulas(Context& context, const Arguments& arguments) {
    Query query{.streams = streams({Kind::Formula}), .search = arguments.text("--search"), .sort = "name"};
    if (arguments.has("--flagged")) {
        query.filters.append({{field::flag}, Filter::Test::AtLeast, ""});
    }
    Database& database = context.cache().database();
    if (arguments.has("--html")) {
        printRows(context.format(),
                  {{"file", "row_count"},
                   {{arguments.text("--html"), exportCatalogue(database, query, arguments.text("--html"))}}});
    } else {
        context.print(query, stream(Kind::Formula).keys(), {"name", "datasource", "flag", "formula"});
    }
    const Report known = lineageReport(database, true);
    say(known.caveat);
    return known.incomplete ? Exit::Partial : Exit::Done;
}

Exit graphql(Context& context, const Arguments& arguments) {
    const QString path = arguments.text("FILE");
    QFile file(path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly))) {
        throw Error(Fault::BadInput, Tr::tr("Cannot read %1: %2. Give a file that holds the query, or - for stdin.")
                                         .arg(path, file.errorString()));
    }
    const QString query = QTextStream(&file).read(maxQueryCharacters + 1);
    if (query.trimmed().isEmpty() || query.size() > maxQueryCharacters) {
        throw Error(
            Fault::BadInput,
            Tr::tr("%1 is empty, or longer than the limit of 1 MB. Give a file that holds one query.").arg(path));
    }
    const QJsonDocument variables = QJsonDocument::fromJson(arguments.optional("--variables").value_or("{}").toUtf8());
    if (!variables.isObject()) {
        throw Error(Fault::BadInput, Tr::tr("--variables takes a JSON object, such as {\"first\": 10}."));
    }
    const QJsonObject reply =
        runToEnd(askMetadata(&context.site().session(), query, variables.object(), Priority::Interactive, {})).json;
    printBytes(QJsonDocument(reply).toJson());
    const Judgement judgement = judge(reply);
    const QString problems = joinSentences(QStringList{judgement.message} + judgement.doubts);
    say(problems);
    return !reply["data"].isObject() ? Exit::Failed : (problems.isEmpty() ? Exit::Done : Exit::Partial);
}

} // namespace

QList<Command> lineageCommands() {
    return {walkCommand("impact", "All that depends on an item", Direction::Down),
            walkCommand("upstream", "All that an item depends on", Direction::Up),
            sourceCommand("report retire", "What would lose a data source, with a message for each owner",
                          retirementReport),
            sourceCommand("report certify", "Who benefits from certifying a data source, and who goes round it",
                          certificationReport),
            {"formulas",
             "Every calculated field",
             {{"--search", "Only those whose name, source or formula holds this"},
              {"--flagged", "Only those that share a name or a formula with a different one", Takes::Nothing},
              {"--html", "Save them as a page", Takes::One, "FILE"}},
             formulas},
            {"graphql",
             "Send a query of your own to the Metadata API, and print its reply",
             {{"FILE", "The query, or - for stdin"}, {"--variables", "A JSON object", Takes::One, "JSON"}},
             graphql}};
}

} // namespace tw::cli
