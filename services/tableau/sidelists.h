#pragma once

#include "services/tableau/listing.h"

// The streams that are not a single REST list: collections, the recycle bin, Pulse and labels.

namespace tw {

/// Reads a stream whose fetcher is `Fetcher::Whole`. If the site lacks the feature, throws Fault::Unavailable or
/// another error that `isFeatureOff`. With `ownerId`, the list need only be complete for that user, which helps when
/// the site has more than one page of collections.
Task<ListedRows> readSideList(Session* session, Kind kind, std::stop_token stop, QString ownerId = {});

/// The first page of collections: the whole site's or, with `ownerId`, that user's.
Task<ListedRows> readCollections(Session* session, QString ownerId, std::stop_token stop);

/// The element that names a data source, flow or table in the calls about labels.
XmlNode labelledContent(const ItemRef& item);
/// Reads an item's labels from the REST API, which unlike the Metadata API shows a change at once.
Task<QList<Record>> readLabelsOf(Session* session, ItemRef item, std::stop_token stop);
/// The values that the site's labels can have, each with its category.
Task<QMap<QString, QString>> readLabelValues(Session* session, std::stop_token stop);

/// The ids of an alert's recipients, from the reply about that one alert. Lists of alerts leave recipients out.
QStringList recipientsIn(const XmlNode& reply);
Task<ListedRows> readAlertRecipients(Session* session, ItemRef alert, std::stop_token stop);

} // namespace tw
