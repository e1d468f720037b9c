#pragma once

#include "services/cache/query.h"
#include "services/domain/report.h"

namespace tw {

/// A tab of an item's page: other records that belong with this one.
struct Relation {
    QString title;
    Query query;
    QStringList columns;
    /// In place of a query.
    std::function<Report(Database&)> report;
    /// The action that gets a button in the tab. It acts on the item for a report, and otherwise on the selected rows.
    QString action;
    /// It stands after the tabs that features add.
    bool comesLast = false;
};

QList<Relation> relationsOf(const Record& record);

} // namespace tw
