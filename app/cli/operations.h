#pragma once

#include "app/cli/context.h"
#include "services/inputs/itemlist.h"
#include "services/operations/catalog/catalog.h"

// Turns the declaration of an operation into a command.
namespace tw::cli {

inline const CliParameter itemsFile{
    "--items", "Take the items from a CSV, xlsx or JSON file with the columns kind and id, instead of ids; - for stdin",
    CliParameter::Takes::One, "FILE"};

/// The command-line parameters of an operation's or a question's declaration.
QList<CliParameter> parametersOf(const Declaration& declaration);
/// The operation's parameters, plus --items, --reason and --yes.
QList<CliParameter> parametersOf(const Operation& operation);
/// Finds the items that the arguments name. Throws Fault::BadInput.
Inputs inputsOf(Context& context, const Arguments& arguments, const Operation& operation);
/// Like `inputsOf`, but uses only the cache.
Inputs cachedInputsOf(Context& context, const Arguments& arguments, const Declaration& declaration);
/// The items in the --items file that are of these kinds. Prints what it leaves out.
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
