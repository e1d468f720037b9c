#pragma once

#include "services/domain/record.h"
#include "services/tableau/session.h"

#include <QHash>
#include <QJsonArray>

namespace tw {

// When content was last used, as records of the stream "usage".

/// The kind of each workbook, data source and flow that is asked about, by id.
using ItemKinds = QHash<QString, QString>;

/// A reply about usage. It may cover a whole site, so its rows are converted to records one at a time.
struct UsageReply {
    /// Visits the records of the items in `kinds`, and skips the others.
    void forEach(const std::function<void(const Record&)>& visit) const;

    ItemKinds kinds;
    Record (*convert)(const QJsonValue& row, const ItemKinds& kinds) = nullptr;
    QJsonArray rows;
};

/// Reads the dates of last use from the data source Admin Insights/Site Content, on Cloud.
Task<UsageReply> readAdminInsights(Session* session, QString sourceId, ItemKinds kinds, std::stop_token stop);
/// Reads the counts of use for periods such as the last 14 days. Throws Fault::Unavailable on a server that does not
/// have this call.
Task<UsageReply> readUsageStatistics(Session* session, ItemKinds kinds, std::stop_token stop);

/// One person's views of one item on one day.
struct Visit {
    QString itemId;
    QString userName;
    QString lastAt;
    qint64 views = 0;
};
/// Reads visits from the data source Admin Insights/TS Events, for the days from `first` up to but not including `end`.
Task<QList<Visit>> readVisits(Session* session, QString sourceId, QDate first, QDate end, std::stop_token stop);

} // namespace tw
