#pragma once

#include "app/cli/context.h"
#include "services/questions/question.h"

// Turns the declaration of a question into a command.
namespace tw::cli {

/// --where, --columns, --sort, --descending, --limit, --output and --fail-on-findings.
QList<CliParameter> answerParameters();
Narrowing narrowingOf(const Arguments& arguments);
/// Calls `work` with the question's inputs, on one snapshot of the cache.
Exit withInquiry(Context& context, const Arguments& arguments, const Question& question,
                 const std::function<Exit(const Inquiry&)>& work);
/// Answers the question, and prints or saves the rows.
Exit ask(Context& context, const Arguments& arguments, const Question& question);
/// Prints or saves a report that was made from several caches, or from none.
Exit printDetached(Context& context, const Arguments& arguments, const Report& report);
/// Prints or saves the rows, with the columns that the arguments ask for.
void printAnswer(Context& context, const Arguments& arguments, Database& database, const Report& report);
/// Prints the summary and the caveat of a report that has been narrowed, and returns the exit code for it.
Exit conclude(Database& database, const Arguments& arguments, const Report& report);

/// For a command that needs more than the declaration gives: more parameters, and its own way to run.
Command extendedQuestion(const QString& words, const QList<CliParameter>& more,
                         const std::function<Exit(Context&, const Arguments&, const Question&)>& run);
/// Adds a command for each question that has none among these yet.
QList<Command> withQuestions(QList<Command> commands);

} // namespace tw::cli
