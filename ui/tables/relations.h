#pragma once

#include "services/cache/query.h"
#include "services/domain/report.h"

namespace tw {

/// A tab of an item's page: other records that belong with this one.
struct Relation {
    QString title;
    Query query;
    QStringList columns;
    /// If set, the tab shows this report instead of the rows of `query`.
    std::function<Report(Database&)> report;
    /// The id of the action that gets a button in the tab. For a report it acts on the page's item, and otherwise on
    /// the selected rows.
    QString action;
    /// The tab comes after the tabs that features add.
    bool comesLast = false;
};

QList<Relation> relationsOf(const Record& record);

} // namespace tw
