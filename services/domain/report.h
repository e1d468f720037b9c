#pragma once

#include <QStringList>
#include <QVariant>

namespace tw {

struct Table {
    QStringList keys;
    QList<QVariantList> rows;
    bool truncated = false;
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
    bool incomplete = false;
};

} // namespace tw
