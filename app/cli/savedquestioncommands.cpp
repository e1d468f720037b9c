#include "app/cli/environment.h"
#include "app/cli/operations.h"
#include "app/cli/questions.h"

namespace tw::cli {
namespace {

QString policyPathOf(const Arguments& arguments) {
    const QString path = arguments.optional("--policy").value_or(variable("POLICY"));
    if (path.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Questions are kept in a policy file. Give one with --policy FILE."));
    }
    return path;
}

Exit saveAQuestion(Context& context, const Arguments& arguments) {
    if (arguments.has("--list") == arguments.has("--sql")) {
        throw Error(Fault::BadInput, Tr::tr("Give either %1 or %2.").arg("--list", "--sql"));
    }
    const SavedQuestion saved{arguments.text("NAME").trimmed().toLower(),
                              arguments.text("--title"),
                              arguments.text("--severity").toLower(),
                              arguments.text("--list").split(',', Qt::SkipEmptyParts),
                              arguments.text("--sql"),
                              Condition::parse(arguments.all("--where")),
                              arguments.text("--search"),
                              arguments.text("--in")};
    const QString path = policyPathOf(arguments);
    saved.check(context.cache().database());
    saveQuestion(path, saved);
    printRows(context.format(),
              {{"name", "title", "severity"}, {{saved.name, orNull(saved.title), orNull(saved.severity)}}});
    return Exit::Done;
}

Exit removeAQuestion(Context& context, const Arguments& arguments) {
    removeQuestion(policyPathOf(arguments), arguments.text("NAME"));
    printRows(context.format(), {{"name", "state"}, {{arguments.text("NAME"), "removed"}}});
    return Exit::Done;
}

/// The policy file is read without a site.
Exit listQuestions(Context& context, const Arguments& arguments, const Question& list) {
    Database none(":memory:");
    return printDetached(context, arguments,
                         list.answer({none, cachedInputsOf(context, arguments, list), context.policy()}));
}

} // namespace

QList<Command> savedQuestionCommands() {
    using Takes = CliParameter::Takes;
    const CliParameter name{"NAME", "The question's name"};
    return {{"question save",
             "Save a filtered list or a query in the policy file",
             {name,
              policyFile,
              {"--list", "The list to filter, such as workbooks, or several separated by commas", Takes::One, "STREAM"},
              {"--sql", "In place of --list: one SELECT statement", Takes::One, "QUERY"},
              {"--where", "Only these rows, as in size>100; repeat it for \"and\"", Takes::Many, "FILTER"},
              {"--search", "Only the rows whose name, description or tags contain this text; with --sql, any cell"},
              {"--in", "For --list: only in and below this project", Takes::One, "PROJECT"},
              {"--title", "The title that the window and reports show"},
              {"--severity", "low, medium or high; this also makes the question an audit rule", Takes::One, "LEVEL"}},
             saveAQuestion},
            extendedQuestion("question list", {}, listQuestions),
            {"question remove",
             "Remove a saved question, and the exceptions of its audit rule",
             {name, policyFile},
             removeAQuestion}};
}

} // namespace tw::cli
