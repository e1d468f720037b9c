#include "services/operations/publishing/backup.h"

#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/permissions/overwrites.h"
#include "services/operations/publishing/publishchange.h"
#include "services/operations/tags/tags.h"
#include "services/transfer/filesink.h"
#include "services/transfer/serverdocument.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace tw {
namespace {

Task<FileOutline> downloadAndParse(StepRun run, Record item, QString folder, DownloadOptions options, QString* path) {
    *path = co_await downloadForOwnUse(&run.site(), item, folder, options, run.stop());
    const auto [outline, error] = co_await attempt(outlineOfFile(*path, item.kind(), FileCheck::Everything));
    if (error) {
        QFile::remove(*path);
        throw Error(Fault::Malformed, Tr::tr("The file that Tableau gave for %1 cannot be read: %2 Try again.")
                                          .arg(inQuotes(item.name()), error->message()));
    }
    co_return outline;
}

/// So that the folder explains itself without the journal.
void writeDescription(Backup backup, Kind kind) {
    QJsonObject json;
    Codec codec(json, Codec::Way::Write, kind);
    backup.code(codec, kind);
    WholeFile description(backup.file + ".json", WholeFile::Purpose::OwnData);
    description.write(QJsonDocument(json).toJson());
    description.commit();
}

Step republishStep(const ItemRef& item, const QString& name, const Backup& backup, const QString& file) {
    const QString project = backup.values[field::projectId];
    Publish::Intent intent{.file = file,
                           .values = {{field::name, name}, {field::projectId, project}},
                           .hiddenSheets = backup.hiddenSheets.value_or(QStringList()),
                           .skipsConnectionCheck = true};
    for (const QString& key : QStringList{field::showTabs, field::description}) {
        if (!backup.values[key].isEmpty()) {
            intent.values.set(key, backup.values[key]);
        }
    }
    Step step{.item = {item.stream},
              .name = name,
              .change = std::make_shared<Publish>(intent),
              .summary = Tr::tr("Publish it again, from %1.").arg(QDir::toNativeSeparators(file)),
              .warning = Tr::tr("It gets a new LUID, and its embedded credentials must be entered again."),
              .placeholder = item.id};
    if (item.kind() == Kind::Workbook && !backup.hiddenSheets) {
        step.warning += ' ' + Tr::tr("Which of its sheets were hidden was not recorded, so all of them will show.");
    }
    if (backup.lockId) {
        step.premises << governedBy(project, *backup.lockId);
    }
    return step;
}

} // namespace

void Backup::code(Codec& codec, Kind kind) {
    codec("file", file);
    codec.columns(values, kind);
    codec("gist", gist);
    codec("tags", tags);
    codec("hidden_sheets", hiddenSheets);
    codec("lock_id", lockId);
    codec("overwritten", rules);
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
    Backup backup{.values = Values::of(item, describingColumns(item.kind()) << field::showTabs), .tags = item.tags()};
    const DownloadOptions options{.onProgress = run.plan().onBytes};
    const FileOutline outline = co_await downloadAndParse(run, item, folder, options, &backup.file);
    backup.gist = outline.gist;
    backup.hiddenSheets = co_await readHiddenSheets(run, item, outline);
    const ProjectTree tree = co_await run.reads().projects();
    backup.lockId = tree.lockOver(item[field::projectId]);
    if (!item[field::projectId].isEmpty() && backup.lockId->isEmpty()) {
        backup.rules = co_await readRulesWithViews(run, item);
    }
    const Record after = co_await run.reads().freshItem(item.ref());
    if (!after.isNull() && (after[field::updatedAt] != item[field::updatedAt] || versionOf(after) != versionOf(item))) {
        throw Error(
            Fault::Conflict,
            Tr::tr("Someone changed %1 while it was being backed up. %2").arg(inQuotes(item.name()), lookAgain()));
    }
    writeDescription(backup, item.kind());
    co_return backup;
}

QList<Step> restoreSteps(Database& database, const ItemRef& item, const QString& name, const Backup& backup) {
    if (backup.values[field::projectId].isEmpty()) {
        return {};
    }
    QList<Step> steps{republishStep(item, name, backup, locateBackup(database, backup.file))};
    // The rules come first, since it has the project's defaults until then.
    for (const SavedRules& rules : backup.rules) {
        steps << restoreOnRemadeStep(item, name, rules);
    }
    Values values;
    for (const Field<QString> key : {field::ownerId, field::description, field::certificationNote}) {
        if (!backup.values[key].isEmpty() && editableColumns(item.kind()).contains(key)) {
            values.set(key, backup.values[key]);
        }
    }
    if (backup.values[field::isCertified] == "true") {
        values.setFlag(field::isCertified, true);
    }
    if (!values.isEmpty()) {
        steps << editOfRemadeStep(database, item, name, values);
    }
    if (!backup.tags.isEmpty()) {
        steps << addTagsStep(item, name, backup.tags);
    }
    return steps;
}

QString locateBackup(Database& database, const QString& path) {
    const qsizetype tail = path.lastIndexOf(".backups/");
    if (tail < 0) {
        return path;
    }
    const QString beside =
        database.value("SELECT file FROM pragma_database_list WHERE name = 'mirror'").toString() + path.sliced(tail);
    return QFile::exists(beside) ? QDir::fromNativeSeparators(beside) : path;
}

Task<FileOutline> outlineOfFile(QString path, Kind kind, FileCheck check) {
    const auto reading = QtConcurrent::run([=] { return readOutline(path, kind, check); });
    co_return co_await reading;
}

Task<FileOutline> outlineOnServer(StepRun run, Record item) {
    const QTemporaryDir folder;
    const DownloadOptions options{.withExtract = false};
    QString path;
    co_return co_await downloadAndParse(run, item, folder.path(), options, &path);
}

Task<QStringList> readHiddenSheets(StepRun run, Record workbook, FileOutline outline) {
    if (!outline.sheets.isEmpty()) {
        const QList<Record> views = co_await run.readAll(Kind::View, workbook.ref());
        for (const Record& view : views) {
            outline.sheets.removeAll(view.name());
        }
    }
    co_return std::as_const(outline.sheets);
}

} // namespace tw
