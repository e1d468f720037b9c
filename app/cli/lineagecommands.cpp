#include "app/cli/allsites.h"
#include "app/cli/command.h"
#include "app/cli/context.h"
#include "app/cli/questions.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/lineage/catalogue.h"
#include "services/tableau/metadata.h"

#include <QJsonDocument>
#include <QTextStream>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

constexpr qint64 maxQueryCharacters = 1 << 20;

Exit formulas(Context& context, const Arguments& arguments, const Question& question) {
    if (!arguments.has("--html")) {
        return ask(context, arguments, question);
    }
    requireOneSite(arguments, "--html");
    return withInquiry(context, arguments, question, [&](const Inquiry& inquiry) {
        const Report report = narrowed(inquiry.database, question.answer(inquiry), narrowingOf(arguments));
        context.printSaved(arguments.text("--html"),
                           exportCatalogue(inquiry.database, report.query.value_or(Query()), arguments.text("--html")));
        return conclude(inquiry.database, arguments, report);
    });
}

Exit graphql(Context& context, const Arguments& arguments) {
    const QString path = arguments.text("FILE");
    QFile file(path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly))) {
        throw Error(Fault::BadInput, Tr::tr("Cannot read %1: %2. Give a file that holds the query, or - for stdin.")
                                         .arg(path, file.errorString()));
    }
    const QString query = QTextStream(readAtMost(file, 4 * maxQueryCharacters + 4)).readAll();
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
    return {extendedQuestion(
                "formulas",
                {{"--html", "Save the formulas as an HTML page, with syntax colouring", Takes::One, "FILE"}}, formulas),
            {"graphql",
             "Send a query of your own to the Metadata API, and print its reply",
             {{"FILE", "The query, or - for stdin"}, {"--variables", "A JSON object", Takes::One, "JSON"}},
             graphql}};
}

} // namespace tw::cli
