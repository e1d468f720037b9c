#pragma once

#include "services/tableau/listing.h"

// The lists that are no single REST list: collections, the recycle bin, Pulse and labels.

namespace tw {

/// For a stream of `Fetcher::Whole`. Throws Fault::Unavailable, or another error that `isFeatureOff`, if the site does
/// not have it. With an owner, the list need only be whole for that person, which it can be past the first page of
/// collections.
Task<ListedRows> readSideList(Session* session, Kind kind, std::stop_token stop, QString ownerId = {});

/// The first page: of that person's, if one is given.
Task<ListedRows> readCollections(Session* session, QString ownerId, std::stop_token stop);

/// The element that names a data source, flow or table in the calls about labels.
XmlNode labelledContent(const ItemRef& item);
/// From REST, which unlike the Metadata API shows a change at once.
Task<QList<Record>> readLabelsOf(Session* session, ItemRef item, std::stop_token stop);
/// The values that the site's labels can have, each with its category.
Task<QMap<QString, QString>> readLabelValues(Session* session, std::stop_token stop);

/// The ids of those who get an alert, from the reply about that alert alone. Lists of alerts leave them out.
QStringList recipientsIn(const XmlNode& reply);
Task<ListedRows> readAlertRecipients(Session* session, ItemRef alert, std::stop_token stop);

} // namespace tw
