#pragma once

#include "services/domain/condition.h"
#include "services/domain/stream.h"

#include <QVariant>

namespace tw {

/// A row filter that the program builds for itself. A filter that the user writes is a Condition.
struct Filter {
    enum class Test {
        Equals, ///< For a list column: the list contains the value.
        OneOf,  ///< The value is a QStringList.
        AtLeast,
        Before,
        IsNull,
    };
    /// A row passes if any of these columns does. A stream that has none of them has no matching rows.
    QStringList columns;
    Test test = Test::Equals;
    QVariant value;

    bool operator==(const Filter&) const = default;
};

struct Query {
    QList<const Stream*> streams;
    QList<Filter> filters;
    QList<Condition> conditions;
    /// A literal part of a name, description or tag, in any letter case.
    QString search;
    /// The column to sort by, which may be dotted. If empty, the best matches of a search come first; without a search,
    /// rows come in the order they were stored.
    QString sort;
    bool descending = false;
    qint64 limit = -1;
    /// A search with a limit and no filters ranks only its likeliest hits, so it takes the same time on any site.
    bool topHitsOnly = false;

    bool isFiltered() const { return !filters.isEmpty() || !conditions.isEmpty(); }
    bool operator==(const Query&) const = default;
};

} // namespace tw
