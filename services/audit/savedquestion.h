#pragma once

#include "services/cache/narrowing.h"

namespace tw {

/// From the least to the most severe, as the policy file and the command line have them.
inline const QStringList severities{"low", "medium", "high"};

/// A filtered list or a query that a team keeps under a name in its policy file.
struct SavedQuestion {
    QString name;
    QString title;
    /// With one, it is also an audit rule.
    QString severity;
    /// The names of the streams that it lists; none for a query.
    QStringList lists;
    QString sql;
    QList<Condition> where;
    /// Text that a listed name, description or tag holds, or any cell of a query.
    QString search;
    /// Only what is in or below this project, by id or path.
    QString project;

    QString label() const { return title.isEmpty() ? name : title; }
    /// For one that lists streams. Throws Fault::BadInput for a stream or a project that does not exist.
    Query query(Database& database) const;
    /// Throws Fault::BadInput, which names the question.
    Report answer(Database& database) const;
    /// Throws Fault::BadInput unless it can be answered and, with a severity, names its items.
    void check(Database& database) const;
    bool operator==(const SavedQuestion&) const = default;
};

// The most rows of a person's own query that are read.
constexpr qsizetype maxSqlRows = 1'000'000;
constexpr qsizetype maxSqlRowsInWindow = 50'000;

/// Throws Fault::BadInput, naming those that exist.
const Stream& streamNamed(const QString& name, const QList<const Stream*>& choices);
const Stream& streamNamed(const QString& name);

/// "Large workbooks" as "large-workbooks", with a number if one of these, or an audit rule, has that name.
QString freeQuestionName(const QString& title, const QList<SavedQuestion>& others);

/// A few to start from, which need no policy file.
const QList<SavedQuestion>& exampleQuestions();

} // namespace tw
