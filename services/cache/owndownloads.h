#pragma once

#include "services/cache/database.h"
#include "services/domain/record.h"

#include <QSet>

// Records a download that Tabwarden made for itself. Tableau may count a download as use, and these must not make an
// item look used.
namespace tw {

void noteOwnDownload(Database& database, const QString& itemId);
/// Whether one of Tabwarden's own downloads of the item ended at about that time.
bool isOwnDownload(Database& database, const QString& itemId, const QString& time);
/// The ids of the items that Tabwarden has downloaded for itself.
QSet<QString> downloadedItems(Database& database);
/// An item's usage without Tabwarden's own downloads. Any use that those downloads cannot explain is kept.
Record withoutOwnDownloads(Database& database, Record usage);

} // namespace tw
