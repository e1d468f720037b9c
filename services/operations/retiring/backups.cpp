#include "services/operations/retiring/backups.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QDir>
#include <QLocale>

namespace tw {

QList<BackupFile> listBackups(Database& database, const QString& cachePath, std::optional<int> olderThanDays) {
    QHash<QString, BackupFile> known;
    database.each(
        "SELECT kind, id, name FROM journal_rows WHERE kind IN ('workbook', 'datasource', 'flow') ORDER BY n", {},
        [&known](const QString& kind, const QString& id, const QString& name) { known[id] = {kind, id, name}; });
    const QDateTime latest = QDateTime::currentDateTimeUtc().addDays(-olderThanDays.value_or(0));
    QList<BackupFile> backups;
    for (const QFileInfo& folder :
         QDir(cachePath + ".backups").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
        // Those are files on their way to Tableau.
        if (folder.fileName().startsWith("sending")) {
            continue;
        }
        for (const QFileInfo& file : QDir(folder.filePath()).entryInfoList(QDir::Files)) {
            if (file.suffix() != "json" && (!olderThanDays || file.lastModified() <= latest)) {
                BackupFile& backup = backups.emplace_back(known.value(folder.fileName()));
                backup.path = file.absoluteFilePath();
                backup.savedAt = isoTime(file.lastModified());
                backup.bytes = file.size();
            }
        }
    }
    std::ranges::stable_sort(backups, std::greater(), &BackupFile::savedAt);
    return backups;
}

Report backupsReport(const QList<BackupFile>& backups) {
    Report report{.table = {Columns()
                                .item()
                                .name()
                                .time("saved_at", Tr::tr("Saved"))
                                .number("bytes", Tr::tr("Size"))
                                .as(Look::Bytes)
                                .text("file", Tr::tr("File"))
                                .identifies()},
                  .brief = {"name", "kind", "saved_at", "bytes", "id"}};
    qint64 bytes = 0;
    for (const BackupFile& each : backups) {
        report.table.rows.append({orNull(each.kind), orNull(each.id),
                                  each.name.isEmpty() ? QFileInfo(each.path).fileName() : each.name, each.savedAt,
                                  each.bytes, QDir::toNativeSeparators(each.path)});
        bytes += each.bytes;
    }
    report.summary = backups.isEmpty()
                         ? Tr::tr("No backups yet. Tabwarden saves a backup before it deletes or overwrites an item.")
                         : Tr::tr("%Ln backup(s), %1 in all.", nullptr, int(backups.size()))
                               .arg(QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeTraditionalFormat));
    return report;
}

void removeBackups(const QList<BackupFile>& backups) {
    for (const BackupFile& each : backups) {
        if (QFile file(each.path); !file.remove() && file.exists()) {
            throw Error(Fault::Storage,
                        Tr::tr("Cannot remove %1: %2. Check that the file is not open in another program.")
                            .arg(each.path, file.errorString()));
        }
        QFile::remove(each.path + ".json");
        QDir().rmdir(QFileInfo(each.path).path());
    }
}

} // namespace tw
