#pragma once

#include <QStringList>

namespace tw {

/// A call of tabwarden-cli, for showing.
struct CommandLine {
    /// "tag add".
    QString command;
    QStringList arguments;
    /// Each is a name and perhaps a value.
    QList<QStringList> options;
    /// The last argument is an id, and the command takes more of them.
    bool takesManyIds = false;

    CommandLine& addFlag(const QString& name, bool wanted);
    /// Unless the value is empty.
    CommandLine& addOption(const QString& name, const QString& value);
    /// As the program gets them.
    QStringList words() const;
};

/// A line for each, which runs only if those before it went well. Quoted for a POSIX shell, or on Windows for
/// PowerShell 7.
QString shellText(const QList<CommandLine>& commands);

} // namespace tw
