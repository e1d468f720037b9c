#pragma once

#include "services/cache/query.h"
#include "services/domain/report.h"

namespace tw {

/// A tab of the details pane: other records that belong with this one.
struct Relation {
    QString title;
    Query query;
    QStringList columns;
    /// In place of a query.
    std::function<Report(Database&)> report;
    /// The action that shows more of it.
    QString action;
};

QList<Relation> relationsOf(const Record& record);

} // namespace tw
