#pragma once

#include "services/streams/record.h"
#include "services/tableau/session.h"

#include <QHash>

namespace tw {

// When content was last used, as records of the stream "usage".

/// The kind of each workbook, data source and flow that is asked about, by id.
using ItemKinds = QHash<QString, QString>;

/// Dates, on Cloud, from the data source Admin Insights/Site Content.
Task<QList<Record>> readAdminInsights(Session* session, QString sourceId, ItemKinds kinds, std::stop_token stop);
/// Counts for windows of time.
Task<QList<Record>> readUsageStatistics(Session* session, ItemKinds kinds, std::stop_token stop);

} // namespace tw
