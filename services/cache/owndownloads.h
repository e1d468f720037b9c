#pragma once

#include "services/cache/database.h"
#include "services/domain/record.h"

#include <QSet>

// Records the downloads that Tabwarden made for itself, and its exports of views. Tableau may count either as use, and
// they must not make an item look used.
namespace tw {

/// For an export of a view, give its workbook's id and the id of the user who is signed in.
void noteOwnDownload(Database& database, const QString& itemId, const QString& exportedBy = {});
/// Whether that user's visit to the view, at about that time, was one of Tabwarden's own exports.
bool isOwnExport(Database& database, const QString& viewId, const QString& userName, const QString& time);
/// Whether the site has been seen to count an export as a visit. Until then, every visit is taken for somebody's.
bool countsOwnExports(Database& database);
/// It counts them if `wasSeen`, or if the view counts of most exported workbooks, and of at least three, have grown by
/// exactly the number of exports.
void learnWhetherExportsCount(Database& database, bool wasSeen = false);
/// How many visits to the workbook since that time were our own exports.
qint64 ownExportsSince(Database& database, const QString& workbookId, const QString& time);
/// Whether one of Tabwarden's own downloads of the item ended at about that time.
bool isOwnDownload(Database& database, const QString& itemId, const QString& time);
/// The ids of the items that Tabwarden has downloaded for itself.
QSet<QString> downloadedItems(Database& database);
/// An item's usage without Tabwarden's own downloads. Any use that those downloads cannot explain is kept.
Record withoutOwnDownloads(Database& database, Record usage);

} // namespace tw
