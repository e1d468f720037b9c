#pragma once

#include "services/cache/database.h"

// The files that were saved before items were deleted.
namespace tw {

struct BackupFile {
    /// Of the item, as it was. All empty if the journal has no step for it.
    QString kind;
    QString id;
    QString name;
    QString path;
    QString savedAt;
    qint64 bytes = 0;
};

/// The latest first. With `olderThanDays`, only those.
QList<BackupFile> listBackups(Database& database, const QString& cachePath, std::optional<int> olderThanDays = {});
Report backupsReport(const QList<BackupFile>& backups);
/// For good. Throws Fault::Storage at the first that cannot be removed.
void removeBackups(const QList<BackupFile>& backups);

} // namespace tw
