#pragma once

#include "services/cache/database.h"

// The files that were saved before items were deleted.
namespace tw {

struct BackupFile {
    /// The item's kind, id and name at the time. All are empty if the plan history has no step for the item.
    QString kind;
    QString id;
    QString name;
    QString path;
    QString savedAt;
    qint64 bytes = 0;
};

/// Lists the backups, the latest first. With `olderThanDays`, lists only those that are at least that old.
QList<BackupFile> listBackups(Database& database, const QString& cachePath, std::optional<int> olderThanDays = {});
Report backupsReport(const QList<BackupFile>& backups);
/// Deletes the files permanently. Throws Fault::Storage at the first that cannot be removed.
void removeBackups(const QList<BackupFile>& backups);

} // namespace tw
