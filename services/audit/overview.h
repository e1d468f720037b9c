#pragma once

#include "services/audit/audit.h"
#include "services/cache/query.h"

namespace tw {

/// A number, and the rows behind it.
struct Figure {
    qint64 value = 0;
    /// The id of each row, followed by a comma. This takes a quarter of the memory of a list.
    QByteArray ids;
    /// A title for those rows.
    QString label;

    void add(const Figure& other);
    Filter filter() const;
};

/// One bar of a chart, with a figure for each series.
struct Breakdown {
    QString label;
    Kind kind{};
    QList<Figure> parts;

    qint64 total() const;
    /// All the parts as one figure.
    Figure whole() const;
};

/// The site at a glance.
struct Overview {
    /// Megabytes of workbooks and of data sources, by top-level project.
    QList<Breakdown> storage;
    /// Workbooks used, stale and unknown, by top-level project.
    QList<Breakdown> use;
    /// Users active and inactive, by site role.
    QList<Breakdown> licences;
    /// Failed refreshes and flow runs, by day.
    QList<Breakdown> failures;
    QList<RuleCount> findings;
    int days = 0;
};

Overview overviewOf(Database& database, const Policy& policy);

QList<const Stream*> totalledStreams();
/// The number of rows of each of `totalledStreams`, or -1 for one that was never synced.
QList<qint64> totalsOf(Database& database);

} // namespace tw
