#pragma once

#include "services/cache/row.h"
#include "services/domain/report.h"

#include <QHash>
#include <QScopeGuard>
#include <QSet>

#include <functional>
#include <memory>
#include <stop_token>

class QSqlError;

namespace tw {

class Keeper;

/// One connection, for the thread that made it. Every failure throws.
///
/// Arguments are written `?`, or `?1` where one is used twice. A QStringList or a `numberList` is bound as
/// JSON text, for json_each(). SQL may call fold(), which is `folded`.
class Database {
public:
    explicit Database(const QString& path);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    const QString& path() const { return m_path; }

    /// Runs each of the `statementsIn` the SQL.
    void script(const QString& sql);
    void run(const QString& sql, const QVariantList& arguments = {});
    /// Returns the number of the new row.
    qint64 insert(const QString& sql, const QVariantList& arguments);

    /// Calls `visit` for each row. It takes either a parameter for each column, of the types that `Row::as` gives, or a
    /// `const Row&`.
    template <typename Visit>
    void each(const QString& sql, const QVariantList& arguments, const Visit& visit) {
        eachRow(sql, arguments, rowVisitor(std::function(visit)));
    }
    /// The only column of each row.
    template <typename T>
    QList<T> column(const QString& sql, const QVariantList& arguments = {}) {
        QList<T> found;
        each(sql, arguments, [&found](const T& value) { found << value; });
        return found;
    }
    QStringList texts(const QString& sql, const QVariantList& arguments = {}) {
        return column<QString>(sql, arguments);
    }
    /// The first column of the first row, or null.
    QVariant value(const QString& sql, const QVariantList& arguments = {});

    /// Runs `work` in a transaction, which is rolled back if it throws.
    void transaction(const std::function<void()>& work);

    /// Runs `work` on one consistent snapshot, whatever a sync writes meanwhile.
    template <typename Work>
    auto snapshot(const Work& work) {
        const bool isOutermost = beginSnapshot();
        const auto end = qScopeGuard([&] { endSnapshot(isOutermost); });
        return work(*this);
    }
    /// Runs a query that the user wrote. Throws Fault::BadInput unless it is a single read-only statement. `named`
    /// receives the tables and views that the query names.
    Table readOnlyQuery(const QString& sql, qsizetype maxRows, QStringList* named = nullptr);
    /// Once the token is stopped, statements throw Fault::Cancelled.
    void stopWith(const std::stop_token& stop) { m_stop = stop; }

    /// Empties the file in place, however damaged it is, so that other connections to it stay valid.
    void erase();

    /// Null unless this connection is one of a Cache's readers.
    Keeper* keeper() const { return m_keeper; }
    void setKeeper(Keeper* keeper) { m_keeper = keeper; }

    // The names of the tables that statements have read, and have changed, since the last call.
    QSet<QString> takeTablesRead() { return std::exchange(m_read, {}); }
    QSet<QString> takeTablesChanged() { return std::exchange(m_changed, {}); }
    // Marks a table as read or changed although no statement named it.
    void noteRead(const QString& table) { m_read << table; }
    void noteChanged(const QString& table) { m_changed << table; }

private:
    class Connection;
    struct Statement;
    using RowVisitor = std::function<void(const Row&)>;

    static RowVisitor rowVisitor(RowVisitor visit) { return visit; }
    template <typename... Columns>
    static RowVisitor rowVisitor(std::function<void(Columns...)> visit) {
        return [visit = std::move(visit)](const Row& row) {
            row.requireWidth(sizeof...(Columns));
            [&]<size_t... Index>(std::index_sequence<Index...>) {
                visit(row.as<std::remove_cvref_t<Columns>>(Index)...);
            }(std::index_sequence_for<Columns...>());
        };
    }
    bool beginSnapshot();
    void endSnapshot(bool isOutermost);
    void eachRow(const QString& sql, const QVariantList& arguments, const RowVisitor& visit);
    void execute(const QString& sql, const QVariantList& arguments, const std::function<void(QSqlQuery&)>& read);
    std::shared_ptr<Statement> prepare(const QString& sql);
    void check(const QSqlError& error) const;

    QString m_path;
    std::stop_token m_stop;
    Keeper* m_keeper = nullptr;

    QSet<QString> m_read;
    QSet<QString> m_changed;
    bool m_isInSnapshot = false;
    std::unique_ptr<Connection> m_connection;
    /// Prepared statements that are not running, by their SQL.
    QHash<QString, std::shared_ptr<Statement>> m_idle;
};

/// Splits a script into statements. The script must have no arguments, and no ";" or "--" inside a literal.
QStringList statementsIn(QString script);
/// The numbers as JSON text, to pass as a query argument for json_each().
QVariant numberList(const QList<qint64>& numbers);

} // namespace tw
