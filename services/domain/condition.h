#pragma once

#include "services/domain/column.h"

#include <optional>

namespace tw {

enum class Comparison { Is, IsNot, Below, AtMost, Above, AtLeast, Contains, Lacks };

/// One filter as the user writes it, on the command line, in the window or in a saved question: "size>100". What the
/// value means depends on the type of the column; see docs/questions.md.
struct Condition {
    /// A key, or keys with dots between them: "owner.site_role".
    QString column;
    Comparison comparison = Comparison::Is;
    QString value;

    /// Returns nothing if the text lacks a column or an operator.
    static std::optional<Condition> tryParse(const QString& text);
    /// Throws Fault::BadInput.
    static QList<Condition> parse(const QStringList& texts);

    /// The condition as text that `parse` accepts.
    QString text() const;
    bool operator==(const Condition&) const = default;
};

/// The comparisons that make sense for a column of this type.
QList<Comparison> comparisonsFor(Type type);
QString symbolOf(Comparison comparison);

/// A period from `from` up to but not including `to`. Both can be compared as text with ISO times.
struct TimeSpan {
    QString from;
    QString to;
};
/// Parses a date (a whole day in UTC), an ISO time, or an age such as 90d. Returns nothing for any other text.
std::optional<TimeSpan> parseTimeSpan(const QString& text);
/// The start of the text's `parseTimeSpan`, as an ISO time. Throws Fault::BadInput with a message that names `what`.
QString timeFrom(const QString& text, const QString& what);

} // namespace tw
