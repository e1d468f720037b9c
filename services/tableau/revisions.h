#pragma once

#include "services/domain/record.h"
#include "services/tableau/session.h"

namespace tw {

/// One published version of a workbook or data source.
struct Revision {
    qint64 number = 0;
    QString publishedAt;
    /// The publisher's id and name are both empty if Tableau does not give them.
    QString publisherId;
    QString publisherName;
    bool isCurrent = false;
    bool isDeleted = false;
    std::optional<qint64> sizeInBytes;
};

/// Newest first.
Task<QList<Revision>> readRevisions(Session* session, ItemRef item, std::stop_token stop);
/// The revision's number is 0 if the site keeps no revisions of the item, or will not list them.
Task<Revision> readLatestRevision(Session* session, ItemRef item, std::stop_token stop);

} // namespace tw
