#pragma once

#include <QSet>
#include <QSqlDatabase>
#include <QSqlError>
#include <QStringList>

#include <functional>
#include <stop_token>

// What Qt Sql lacks, done on the driver's own SQLite handle. No other file may use SQLite's C API.
namespace tw::sqlite {

/// The SQLite result codes that Tabwarden distinguishes.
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

/// Whether Qt's driver uses the same build of SQLite as the one that Tabwarden links to. `scratch` is a connection that
/// is not open yet. If it does not, none of the functions below may be called.
bool isLinkedLibrary(QSqlDatabase& scratch);
/// Gives the connection fold(), fingerprint() and runs_a_week(). Apple's SQLite has no way to give them to all at once.
void registerFunctions(const QSqlDatabase& connection);

/// Interrupts statements while the token is stopped. The token must outlive the connection.
void interruptOn(const QSqlDatabase& connection, std::stop_token* stop);

/// The names of the tables that a statement uses.
struct Tables {
    QSet<QString> read;
    /// The subset of `read` that the statement names directly, rather than through a view.
    QSet<QString> named;
    QSet<QString> written;
};

struct Watch {
    /// If not null, receives the tables of each statement that is prepared.
    Tables* tables = nullptr;
    /// If true, a statement that does more than read fails with Code::Denied.
    bool allowsOnlyReading = false;
};

/// The watch must outlive the connection.
void watchWith(const QSqlDatabase& connection, Watch* watch);
/// How many rows the connection's statements have changed so far.
qint64 totalChanges(const QSqlDatabase& connection);
/// While `work` runs, a value over 16 MiB fails with Code::TooBig.
void withSmallValues(const QSqlDatabase& connection, const std::function<void()>& work);

struct LoneQuery {
    /// The statement, without any trailing text such as a comment. Empty if the text is not exactly one read-only
    /// statement.
    QString sql;
    /// The column names as they were written; Qt's driver would drop quotes from them.
    QStringList columns;
    QSqlError error;
};
LoneQuery loneQueryIn(const QSqlDatabase& connection, const QString& text);

/// While `work` runs, VACUUM empties the file without reading it.
void withReset(const QSqlDatabase& connection, const std::function<void()>& work);

} // namespace tw::sqlite
