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
    /// The items that a row stands for. One has no stream if the row does not name a kind that the cache lists.
    QList<ItemRef> itemsAt(qsizetype row) const;
    /// What tells a row from the others, also after the table has been worked out again.
    QString identityOf(qsizetype row) const;
};

/// For a column in which empty text is no value.
inline QVariant orNull(const QString& text) {
    return text.isEmpty() ? QVariant() : text;
}

/// An answer worked out from the cache, as both fronts show it.
struct Report {
    Table table;
    /// The columns for a person; exports have them all.
    QStringList brief;
    /// The answer in a sentence.
    QString summary;
    /// How old it is, and what it may lack.
    QString caveat;
    /// The command line exits with 3.
    bool incomplete = false;
    /// Rows may be missing. That is not an error of a plain listing, but nobody may conclude that there are none.
    bool mayLackRows = false;
    /// Only the rows that meet these count for --fail-on-findings.
    QList<Condition> findings;
    /// If there is one, it stands in for the table's rows, which could be too many to hold. See cache/narrowing.h.
    std::optional<Query> query;
};

} // namespace tw
