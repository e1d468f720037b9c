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
    /// Returns the mark that stands for it.
    QString add(const QVariant& value) {
        m_values << value;
        return '?' + QString::number(m_values.size());
    }
    const QVariantList& values() const { return m_values; }

private:
    QVariantList m_values;
};

/// A column as a person names it: one of the row's own or, after a dot, one of the item that the row refers to.
class ColumnPath {
public:
    /// By key or by label, in any letter case. Nothing if these columns have no such one.
    static std::optional<ColumnPath> find(const Columns& columns, const QString& name);
    /// The same, but throws Fault::BadInput, naming the columns that would do.
    static ColumnPath of(const Columns& columns, const QString& name);

    /// The column of the row itself that the path starts at.
    const Column& start() const { return m_start; }
    /// The column that it ends at, with a key and a label that tell the whole path.
    const Column& column() const { return m_column; }
    bool isDotted() const { return !m_targets.empty(); }
    /// A stream that gives the value has not been read, so a missing value is an unknown one.
    bool restsOnUnsynced(Database& database) const;
    /// Those whose rows give the value, apart from the row's own.
    QList<const Stream*> streams() const;

    // In these, `start` is SQL for the value of the column that the path starts at.
    QString valueSql(const QString& start) const;
    struct Tests {
        QString passes;
        /// Also true for the rows that fail only because their value is not known.
        QString mayPass;
    };
    /// Each is true or false, never NULL. Throws Fault::BadInput if the condition does not fit the column's type.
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
/// By the word before the dot, as "owner", the streams that a dotted name can lead to.
QMap<QString, QList<const Stream*>> linksOf(const Columns& columns);

} // namespace tw
