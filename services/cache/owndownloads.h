#pragma once

#include "services/cache/database.h"
#include "services/domain/record.h"

#include <QSet>

// Tableau may count a download as use. Those that Tabwarden makes for itself must not make an item look used.
namespace tw {

void noteOwnDownload(Database& database, const QString& itemId);
/// Whether one ended at about that time.
bool isOwnDownload(Database& database, const QString& itemId, const QString& time);
/// The items that have any.
QSet<QString> downloadedItems(Database& database);
/// An item's usage as it would be without them. Use that they cannot explain stays.
Record withoutOwnDownloads(Database& database, Record usage);

} // namespace tw
