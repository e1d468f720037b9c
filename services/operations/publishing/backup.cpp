#include "services/operations/publishing/backup.h"

#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/operations/common/premises.h"
#include "services/transfer/filesink.h"
#include "services/transfer/serverdocument.h"

#include <QDir>
#include <QJsonDocument>

namespace tw {
namespace {

Task<DownloadedFile> downloadAndParse(StepRun run, Record item, QString folder, DownloadOptions options) {
    const QString path = co_await downloadForOwnUse(&run.site(), item, folder, options, run.stop());
    const auto reading = QtConcurrent::run(readOutline, path, item.kind(), FileCheck::Everything);
    const auto [outline, error] = co_await attempt(awaited(reading));
    if (error) {
        QFile::remove(path);
        throw Error(Fault::Malformed, Tr::tr("The file downloaded from Tableau for %1 cannot be read: %2 Try again.")
                                          .arg(inQuotes(item.name()), error->message()));
    }
    co_return DownloadedFile{path, outline};
}

/// Writes a .json file beside the backup, so that the folder can be understood without the plan history.
void writeDescription(Backup backup, Kind kind) {
    QJsonObject json;
    Codec codec(json, Codec::Way::Write, kind);
    backup.code(codec, kind);
    WholeFile description(backup.file + ".json", WholeFile::Purpose::OwnData);
    description.write(QJsonDocument(json).toJson());
    description.commit();
}

/// Null unless a plan has deleted a data source with that content URL.
Record deletedSourceAt(Database& database, const QString& contentUrl) {
    Record found;
    database.each(R"(SELECT id, name FROM journal_facts WHERE action = 'delete' AND kind = 'datasource'
                         AND content_url = ? ORDER BY n DESC LIMIT 1)",
                  {contentUrl},
                  [&found](const QString& id, const QString& name) { found = Record({Kind::Datasource, id}, name); });
    return found;
}

Task<> completeBackup(StepRun run, Record item, FileOutline outline, Backup* backup) {
    backup->checksum = co_await checksumOfFile(backup->file);
    for (const QString& url : std::as_const(outline.publishedSources)) {
        Record source = co_await sourceAtUrl(run, url);
        if (source.isNull()) {
            source = co_await run.site().ask(deletedSourceAt, url);
        }
        if (!source.isNull()) {
            backup->sources.append({url, source.name(), source.id()});
        }
    }
    // After the download, which can take long, so that it is as fresh as it can be.
    backup->inventory = co_await takeInventory(run, item, Extent::Whole);
    backup->hiddenSheets = sheetsWithoutViews(outline.sheets, backup->inventory.views.keys());
    const Record after = co_await run.reads().freshItem(item.ref());
    if (!after.isNull() && (after[field::updatedAt] != item[field::updatedAt] || versionOf(after) != versionOf(item))) {
        throw Error(
            Fault::Conflict,
            Tr::tr("Someone changed %1 while it was being backed up. %2").arg(inQuotes(item.name()), lookAgain()));
    }
    const QFuture<void> writing = QtConcurrent::run(writeDescription, *backup, item.kind());
    co_await writing;
}

} // namespace

FileOrigin Backup::origin(Database& database) const {
    return {.file = locateBackup(database, file), .checksum = checksum, .gist = gist, .moves = sources};
}

void Backup::discard() const {
    QFile::remove(file);
    QFile::remove(file + ".json");
    QDir().rmdir(QFileInfo(file).path());
}

void Backup::code(Codec& codec, Kind kind) {
    codec("file", file);
    codec("checksum", checksum);
    codec("gist", gist);
    codec("hidden_sheets", hiddenSheets);
    codec("sources", sources);
    inventory.code(codec, kind);
}

QString backupFolder(Site& site) {
    const QString folder = site.cache().path() + ".backups";
    QDir().mkpath(folder);
    QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return folder;
}

Task<Backup> backUp(StepRun run, Record item) {
    const QString folder = backupFolder(run.site()) + '/' + safeFileName(item.id());
    QDir().mkpath(folder);
    const DownloadOptions options{.onProgress = run.plan().onBytes};
    auto listing = readListsAhead(run, item.kind());
    const auto [file, unsaved] = co_await attempt(downloadAndParse(run, item, folder, options));
    co_await listing;
    if (unsaved) {
        throw Error(*unsaved);
    }
    Backup backup{.file = file.path, .gist = file.outline.gist};
    if (const std::optional<Error> error = co_await attempt(completeBackup(run, item, file.outline, &backup))) {
        backup.discard();
        throw Error(*error);
    }
    co_return backup;
}

Task<DownloadedFile> downloadToLookAt(StepRun run, Record item, QString folder) {
    return downloadAndParse(run, std::move(item), std::move(folder), {.withExtract = false});
}

} // namespace tw
