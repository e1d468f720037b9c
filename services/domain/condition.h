#pragma once

#include "services/domain/column.h"

#include <optional>

namespace tw {

enum class Comparison { Is, IsNot, Below, AtMost, Above, AtLeast, Contains, Lacks };

/// One filter as a person states it, on the command line, in the window or in a saved question: "size>100". What the
/// value means depends on the type of the column; see docs/questions.md.
struct Condition {
    /// A key, or keys with dots between them: "owner.site_role".
    QString column;
    Comparison comparison = Comparison::Is;
    QString value;

    /// Nothing if the text has no column and operator.
    static std::optional<Condition> tryParse(const QString& text);
    /// Throws Fault::BadInput.
    static QList<Condition> parse(const QStringList& texts);

    /// As `parse` takes it.
    QString text() const;
    bool operator==(const Condition&) const = default;
};

/// Those that make sense for a column of this type.
QList<Comparison> comparisonsFor(Type type);
QString symbolOf(Comparison comparison);

/// The times that a text stands for, from `from` up to but not including `to`, as texts that sort among ISO times.
struct TimeSpan {
    QString from;
    QString to;
};
/// From a date, which is a whole day in UTC, an ISO time, or an age such as 90d. Nothing if it is none of those.
std::optional<TimeSpan> parseTimeSpan(const QString& text);
/// The start of that span as an ISO time. Throws Fault::BadInput, which names `what`.
QString timeFrom(const QString& text, const QString& what);

} // namespace tw
