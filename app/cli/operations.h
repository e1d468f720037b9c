#pragma once

#include "app/cli/context.h"
#include "services/inputs/itemlist.h"
#include "services/operations/catalog/catalog.h"

// Turns the declaration of an operation into a command.
namespace tw::cli {

inline const CliParameter itemsFile{
    "--items", "In place of the ids: the CSV, xlsx or JSON of an answer that has kind and id; - for stdin",
    CliParameter::Takes::One, "FILE"};

/// Also for a question.
QList<CliParameter> parametersOf(const Declaration& declaration);
/// Its parameters, with --items, --reason and --yes.
QList<CliParameter> parametersOf(const Operation& operation);
/// Finds the items that the arguments name. Throws Fault::BadInput.
Inputs inputsOf(Context& context, const Arguments& arguments, const Operation& operation);
/// The same from the cache alone.
Inputs cachedInputsOf(Context& context, const Arguments& arguments, const Declaration& declaration);
/// The items of --items that are of these kinds. It says what it leaves out.
ListedChoice listedItemsOf(Context& context, const Arguments& arguments, const Kinds& kinds, bool sparesKept = false);
/// The plan for the items that the arguments name or list.
Plan planOf(Context& context, const Arguments& arguments, const Operation& operation);
Plan planOf(Context& context, const Operation& operation, const Inputs& inputs);

/// For a command that needs more than the declaration gives: more parameters, and its own way to run.
Command extendedCommand(const QString& words, const QList<CliParameter>& more,
                        const std::function<Exit(Context&, const Arguments&, const Operation&)>& run);
/// Adds a command for each operation that has none among these yet.
QList<Command> withOperations(QList<Command> commands);

} // namespace tw::cli
