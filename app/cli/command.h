#pragma once

#include "services/core/error.h"

#include <QHash>
#include <QStringList>

#include <functional>
#include <optional>

namespace tw::cli {

class Context;

enum class Exit { Done = 0, Failed = 1, BadUsage = 2, Partial = 3, Findings = 4 };

inline size_t qHash(Exit exit, size_t seed = 0) {
    return ::qHash(int(exit), seed);
}

/// The parsed command line: the values of each parameter, by its name.
class Arguments {
public:
    void set(const QString& name, const QStringList& values) { m_values[name] = values; }

    bool has(const QString& name) const { return m_values.contains(name); }
    QStringList all(const QString& name) const { return m_values.value(name); }
    QString text(const QString& name) const { return all(name).value(0); }
    std::optional<QString> optional(const QString& name) const {
        return has(name) ? std::optional(text(name)) : std::nullopt;
    }
    /// Returns nothing if the parameter is absent. Throws Fault::BadInput unless its value is a whole number in the
    /// range.
    std::optional<qint64> number(const QString& name, qint64 least, qint64 most) const;

private:
    QHash<QString, QStringList> m_values;
};

struct CliParameter {
    /// An option is optional and a positional required, unless this says otherwise.
    /// `Any` is a positional list that may be left out.
    enum class Takes { Nothing, One, Required, Optional, Many, Any };

    /// "--long" or "-s,--long" for an option, which is then known as "--long"; anything else is a positional.
    QString name;
    QString help;
    Takes takes = Takes::One;
    QString valueName = "TEXT";
    /// True if this parameter names the items, and so is dropped when --items is given.
    bool namesItems = false;
};

/// The description of a command, from which its parser and its help are built.
struct Command {
    /// One word, or a group and a word: "tag add".
    QString words;
    QString help;
    QList<CliParameter> parameters;
    std::function<Exit(Context&, const Arguments&)> run;
};

QList<Command> readCommands();
QList<Command> syncCommands();
QList<Command> todayCommands();
QList<Command> lineageCommands();
QList<Command> warehouseCommands();

QList<Command> exportCommands();
QList<Command> baselineCommands();
QList<Command> fileCommands();
QList<Command> jobCommands();
QList<Command> savedQuestionCommands();
QList<Command> auditCommands();
QList<Command> noticeCommands();
QList<Command> retireCommands();
QList<Command> ruleFileCommands();
QList<Command> reviewCommands();
QList<Command> watchCommands();
QList<Command> siteCommands();
QList<Command> profileCommands();
QList<Command> supportCommands();
QList<Command> demoCommands();

/// Runs the command, and turns any exception into a message and an exit code. `onError` is called first.
Exit runCommand(const Command& command, const Arguments& arguments, Context& context,
                const std::function<void(const Error&)>& onError = {});
/// Prints the error's message, and returns the exit code for it.
Exit sayAndExit(const Error& error);

/// Either a command to run or, after help or a usage error has been printed, the exit code.
struct Invocation {
    std::optional<Command> command;
    Arguments arguments;
    Exit exit = Exit::Done;
};

Invocation parseCommandLine(const QStringList& words, QList<Command> commands);

} // namespace tw::cli
