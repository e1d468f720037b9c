#pragma once

#include "services/baselines/baselinestore.h"
#include "services/transfer/batch.h"

namespace tw {

struct BaselineWish {
    QString name;
    /// Views, and workbooks that stand for their views.
    QList<Record> items;
    QList<ViewFilter> filters;
    bool replaces = false;
};

/// Reads each view past Tableau's cache, and keeps its data. The rows are kind, id, name, status, row_count and detail,
/// and the report is incomplete if a view was empty or failed. Throws Fault::BadInput if the name is taken.
Task<Report> takeBaseline(Site* site, BaselineWish wish, OnProgress onProgress, std::stop_token stop);

/// For a person to tell one site from another.
QString describeSite(const Connection& connection);

} // namespace tw
