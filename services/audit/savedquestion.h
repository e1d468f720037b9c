#pragma once

#include "services/cache/narrowing.h"

namespace tw {

/// From the least to the most severe, spelled as in the policy file and on the command line.
inline const QStringList severities{"low", "medium", "high"};

/// A filtered list or a query that a team keeps under a name in its policy file.
struct SavedQuestion {
    QString name;
    QString title;
    /// A question that has a severity is also an audit rule.
    QString severity;
    /// The names of the streams that it lists; none for a query.
    QStringList lists;
    QString sql;
    QList<Condition> where;
    /// Text to look for in the listed items' names, descriptions and tags, or in any cell of a query.
    QString search;
    /// Only what is in or below this project, by id or path.
    QString project;

    QString label() const { return title.isEmpty() ? name : title; }
    /// The query of a question that lists streams. Throws Fault::BadInput for a stream or a project that does not
    /// exist.
    Query query(Database& database) const;
    /// Answers the question. Throws Fault::BadInput with a message that names the question.
    Report answer(Database& database) const;
    /// Throws Fault::BadInput if the question cannot be answered, or if it has a severity but no `kind` and `id`
    /// columns.
    void check(Database& database) const;
    bool operator==(const SavedQuestion&) const = default;
};

// The maximum number of rows that are read from a user's own SQL query.
constexpr qsizetype maxSqlRows = 1'000'000;
constexpr qsizetype maxSqlRowsInWindow = 50'000;

/// Throws Fault::BadInput for an unknown name, listing the valid ones.
const Stream& streamNamed(const QString& name, const QList<const Stream*>& choices);
const Stream& streamNamed(const QString& name);

/// Turns "Large workbooks" into "large-workbooks", adding a number if one of `others` or an audit rule has that name.
QString freeQuestionName(const QString& title, const QList<SavedQuestion>& others);

/// Built-in example questions, which need no policy file.
const QList<SavedQuestion>& exampleQuestions();

} // namespace tw
