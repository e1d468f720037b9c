#pragma once

#include "services/cache/query.h"

namespace tw {

// Filtering, sorting and choosing the columns of any answer. Records and rows in memory go through the same SQL, so a
// filter means the same everywhere. Each function throws Fault::BadInput for a column or a value that does not fit.

struct Narrowing {
    QList<Condition> where;
    QString sort;
    bool descending = false;
    qint64 limit = -1;
    /// For rows in memory: keeps the rows in which any cell contains this text.
    QString search;
};

/// The rows of a query as a report, with a caveat if they may be incomplete. With no `keys`, it has all columns.
Report listing(Database& database, const Query& query, const QStringList& keys = {});
/// The rows of a query that the user wrote, with inferred column types. See `Database::readOnlyQuery`.
Report queryResult(Database& database, const QString& sql, qsizetype maxRows);

/// Applies the narrowing to a report. The caveat counts the rows that were left out because their value is not known.
Report narrowed(Database& database, Report report, const Narrowing& narrowing);
/// The caveat that `narrowed` would add for this query: sentences about rows that its conditions may have left out.
QString doubtsAbout(Database& database, const Query& query);

/// The columns of these names, which may be dotted. With no names, all of the report's own.
Columns chosenColumns(const Report& report, const QStringList& names);
/// Visits each row of the report with the values of the named columns.
void forEachRow(Database& database, const Report& report, const QStringList& names,
                const std::function<void(const QVariantList&)>& visit);
Table tableOf(Database& database, const Report& report, const QStringList& names = {});
/// The distinct texts in one column of a table, like `textsIn` in query.h.
QStringList textsIn(Database& database, const Table& table, const QString& name);
qsizetype countRows(Database& database, const Report& report);

} // namespace tw
