#pragma once

#include "app/cli/context.h"
#include "services/operations/catalog/catalog.h"

// Turns the declaration of an operation into a command.
namespace tw::cli {

/// Its parameters, with --yes.
QList<CliParameter> parametersOf(const Operation& operation);
/// Finds the items that the arguments name. Throws Fault::BadInput.
Inputs inputsOf(Context& context, const Arguments& arguments, const Operation& operation);
Plan planOf(Context& context, const Operation& operation, const Inputs& inputs);

/// For a command that needs more than the declaration gives: more parameters, and its own way to run.
Command extendedCommand(const QString& words, const QList<CliParameter>& more,
                        const std::function<Exit(Context&, const Arguments&, const Operation&)>& run);
/// Adds a command for each operation that has none among these yet.
QList<Command> withOperations(QList<Command> commands);

} // namespace tw::cli
