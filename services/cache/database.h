#pragma once

#include "services/domain/report.h"
#include "services/domain/stream.h"

#include <QHash>
#include <QVariant>

#include <functional>
#include <stop_token>

struct sqlite3;
struct sqlite3_stmt;

namespace tw {

/// The current row of a query; valid only inside the callback that gets it.
class Row {
public:
    explicit Row(sqlite3_stmt* statement) : m_statement(statement) {}
    QVariant value(int index) const;
    QVariant value(int index, Type type) const;
    QString text(int index) const;
    /// As UTF-8; a null view for NULL.
    QByteArrayView bytes(int index) const;
    qint64 number(int index) const;

private:
    sqlite3_stmt* m_statement;
};

/// One SQLite connection, for one thread at a time. Every failure throws. SQL may call fold(), which is `folded`.
/// A QStringList or QJsonArray argument is bound as JSON text.
class Database {
public:
    explicit Database(const QString& path);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// Several statements, with no arguments.
    void script(const QString& sql);
    void run(const QString& sql, const QVariantList& arguments = {});
    void each(const QString& sql, const QVariantList& arguments, const std::function<void(const Row&)>& visit);
    /// The first column of the first row, or null.
    QVariant value(const QString& sql, const QVariantList& arguments = {});
    QStringList texts(const QString& sql, const QVariantList& arguments = {});
    qint64 lastInsertedRow() const;

    /// All of `work` or none of it.
    void transaction(const std::function<void()>& work);

    /// Runs a person's own query. Anything but one statement that only reads is Fault::BadInput.
    Table readOnlyQuery(const QString& sql, qsizetype maxRows);
    /// Once it fires, statements end with Fault::Cancelled.
    void stopWith(const std::stop_token& stop) { m_stop = stop; }

    /// Empties the file in place, however damaged it is, so that other connections to it stay valid.
    void erase();

private:
    void check(int result) const;

    QString m_path;
    std::stop_token m_stop;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
    QHash<QString, sqlite3_stmt*> m_idle;
};

} // namespace tw
