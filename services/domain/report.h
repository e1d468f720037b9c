#pragma once

#include "services/domain/query.h"
#include "services/domain/record.h"

namespace tw {

struct Table {
    Columns columns;
    QList<QVariantList> rows;
    bool truncated = false;

    QStringList keys() const { return columns.keys(); }
    /// Null if there is no such row or column.
    QVariant cell(qsizetype row, const QString& key) const { return rows.value(row).value(columns.indexOf(key)); }
    /// The items that a row is about. An ItemRef has no stream if the row's kind is not one that the cache lists.
    QList<ItemRef> itemsAt(qsizetype row) const;
    /// A text that identifies the row, even after the table has been rebuilt.
    QString identityOf(qsizetype row) const;
};

/// Turns empty text into a null value.
inline QVariant orNull(const QString& text) {
    return text.isEmpty() ? QVariant() : text;
}

template <typename T>
QVariant orNull(const std::optional<T>& value) {
    return value ? QVariant(*value) : QVariant();
}

/// An answer computed from the cache, shown by both the window and the command line.
struct Report {
    Table table;
    /// The keys of the columns that are shown by default. Exports have all columns.
    QStringList brief;
    /// The answer in a sentence.
    QString summary;
    /// Tells the user how old the answer is and what may be missing from it.
    QString caveat;
    /// If true, the command line exits with 3.
    bool incomplete = false;
    /// Rows may be missing. A plain listing does not treat that as an error, but an empty result then proves nothing.
    bool mayLackRows = false;
    /// Only the rows that meet these conditions count for --fail-on-findings.
    QList<Condition> findings;
    /// If set, the rows come from this query instead of `table`, because there may be too many to hold. See
    /// cache/narrowing.h.
    std::optional<Query> query;
    /// If set, an HTML export with all the columns is made by this instead of as a plain table.
    void (*saveAsPage)(const Table& rows, const QString& path, const QString& note) = nullptr;
};

} // namespace tw
