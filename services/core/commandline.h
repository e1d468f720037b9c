#pragma once

#include <QStringList>

namespace tw {

/// A tabwarden-cli command, built to be shown to the user.
struct CommandLine {
    /// For example "tag add".
    QString command;
    QStringList arguments;
    /// Each option is its name, followed by its value if it has one.
    QList<QStringList> options;
    /// True if the last argument is an id and the command accepts further ids after it.
    bool takesManyIds = false;

    CommandLine& addFlag(const QString& name, bool wanted);
    /// Does nothing if the value is empty.
    CommandLine& addOption(const QString& name, const QString& value);
    /// The command, arguments and options as the program would receive them, without shell quoting.
    QStringList words() const;
};

/// One line for each command, chained so that each runs only if the previous ones succeeded. Quoted for a POSIX shell,
/// or on Windows for PowerShell 7.
QString shellText(const QList<CommandLine>& commands);

} // namespace tw
