#pragma once

#include <QSet>
#include <QSqlDatabase>
#include <QSqlError>
#include <QStringList>

#include <functional>
#include <stop_token>

// What Qt Sql lacks, done on the driver's own SQLite handle. No other file may use SQLite's C API.
namespace tw::sqlite {

/// SQLite's result codes, as far as they are told apart.
enum class Code {
    Error = 1,
    Busy = 5,
    ReadOnly = 8,
    Interrupt = 9,
    Io = 10,
    Corrupt = 11,
    Full = 13,
    CannotOpen = 14,
    TooBig = 18,
    Denied = 23,
    NotADatabase = 26
};
Code codeOf(const QSqlError& error);

/// Gives fold(), fingerprint() and runs_a_week() to each connection that the linked SQLite opens from now on.
void registerFunctions();
/// Whether Qt's driver uses that same SQLite. If not, nothing below may be called.
bool isLinkedLibrary(const QSqlDatabase& connection);

/// Statements are interrupted while the token, which must outlive the connection, says to stop.
void interruptOn(const QSqlDatabase& connection, std::stop_token* stop);

/// Those that a statement uses, by name.
struct Tables {
    QSet<QString> read;
    /// Of those, the tables and views that it names itself, and not through a view.
    QSet<QString> named;
    QSet<QString> written;
};

struct Watch {
    /// Gets the tables of each statement that is prepared, unless it is null.
    Tables* tables = nullptr;
    /// A statement that does more than read is Code::Denied.
    bool allowsOnlyReading = false;
};

/// The watch must outlive the connection.
void watchWith(const QSqlDatabase& connection, Watch* watch);
/// How many rows its statements have changed so far.
qint64 totalChanges(const QSqlDatabase& connection);
/// While `work` runs, a huge value is Code::TooBig.
void withSmallValues(const QSqlDatabase& connection, const std::function<void()>& work);

struct LoneQuery {
    /// Without what follows it, such as a comment. Empty if the text is not exactly one statement that only reads.
    QString sql;
    /// As they were written; Qt's driver would drop quotes from them.
    QStringList columns;
    QSqlError error;
};
LoneQuery loneQueryIn(const QSqlDatabase& connection, const QString& text);

/// While `work` runs, VACUUM empties the file without reading it.
void withReset(const QSqlDatabase& connection, const std::function<void()>& work);

} // namespace tw::sqlite
