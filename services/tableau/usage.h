#pragma once

#include "services/domain/record.h"
#include "services/tableau/session.h"

#include <QHash>
#include <QJsonArray>

namespace tw {

// When content was last used, as records of the stream "usage".

/// The kind of each workbook, data source and flow that is asked about, by id.
using ItemKinds = QHash<QString, QString>;

/// It may cover a whole site, so its rows become records one at a time.
struct UsageReply {
    /// Only those of the items that were asked about.
    void forEach(const std::function<void(const Record&)>& visit) const;

    ItemKinds kinds;
    Record (*convert)(const QJsonValue& row, const ItemKinds& kinds) = nullptr;
    QJsonArray rows;
};

/// Dates, on Cloud, from the data source Admin Insights/Site Content.
Task<UsageReply> readAdminInsights(Session* session, QString sourceId, ItemKinds kinds, std::stop_token stop);
/// Counts for windows of time. Throws Fault::Unavailable on a server that does not have the call.
Task<UsageReply> readUsageStatistics(Session* session, ItemKinds kinds, std::stop_token stop);

/// One person's views of one item on one day.
struct Visit {
    QString itemId;
    QString userName;
    QString lastAt;
    qint64 views = 0;
};
/// From the data source Admin Insights/TS Events, for the days before `end`.
Task<QList<Visit>> readVisits(Session* session, QString sourceId, QDate first, QDate end, std::stop_token stop);

} // namespace tw
