#pragma once

#include "services/cache/database.h"
#include "services/domain/condition.h"
#include "services/domain/stream.h"

#include <QVariant>

#include <functional>
#include <vector>

namespace tw {

/// Collects the numbered arguments of one SQL statement.
class SqlArguments {
public:
    /// Adds an argument and returns its placeholder, such as "?3".
    QString add(const QVariant& value) {
        m_values << value;
        return '?' + QString::number(m_values.size());
    }
    const QVariantList& values() const { return m_values; }

private:
    QVariantList m_values;
};

/// A column as the user names it: a column of the row itself or, after a dot, a column of an item that the row refers
/// to.
class ColumnPath {
public:
    /// Finds a column by key or by label, in any letter case. Returns nothing if there is no such column.
    static std::optional<ColumnPath> find(const Columns& columns, const QString& name);
    /// Like `find`, but throws Fault::BadInput with a list of the valid columns.
    static ColumnPath of(const Columns& columns, const QString& name);

    /// The column of the row itself that the path starts at.
    const Column& start() const { return m_start; }
    /// The column that the path ends at. Its key and label describe the whole path.
    const Column& column() const { return m_column; }
    bool isDotted() const { return !m_targets.empty(); }
    /// Whether the value comes from a stream that has not been synced, so that a missing value means "unknown".
    bool restsOnUnsynced(Database& database) const;
    /// The streams that the value comes from, apart from the row's own stream.
    QList<const Stream*> streams() const;

    // In `valueSql` and `testSql`, `start` is SQL for the value of the column that the path starts at.
    QString valueSql(const QString& start) const;
    struct Tests {
        QString passes;
        /// Also true for the rows that fail only because their value is not known.
        QString mayPass;
    };
    /// SQL for the condition. Each test is true or false, never NULL. Throws Fault::BadInput if the condition does not
    /// fit the column's type.
    Tests testSql(const QString& start, const Condition& condition, bool isUnsynced, SqlArguments& arguments) const;

private:
    using Test = std::function<QString(const QString& value)>;
    static std::optional<ColumnPath> follow(const Columns& columns, const QString& name);
    /// NULL counts as false.
    QString passes(const QString& start, const Test& test) const;

    Column m_start;
    Column m_column;
    /// For a dotted path: the rest of it, in each stream that the item may be in.
    std::vector<ColumnPath> m_targets;
    const Stream* m_stream = nullptr;
};

/// The columns of all these streams, each once.
Columns columnsOf(const QList<const Stream*>& streams);
/// The streams that a dotted name can lead to, by the word before the dot, such as "owner".
QMap<QString, QList<const Stream*>> linksOf(const Columns& columns);

} // namespace tw
