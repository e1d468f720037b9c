#pragma once

#include "services/formats/tableaufile.h"
#include "services/operations/permissions/setrules.h"

// Saving a workbook, data source or flow before it is deleted or overwritten, and bringing it back.
namespace tw {

/// All that an undo needs to publish an item again as it was.
struct Backup {
    QString file;
    /// Of its `FileOutline`.
    QString gist;
    Values values;
    QStringList tags;
    /// The sheets in the file that were no views. Nothing in a journal of format 2, which did not record them.
    std::optional<QStringList> hiddenSheets;
    /// The lock over its project, or empty if there was none.
    std::optional<QString> lockId;
    /// Its own and its views', unless a lock governed it.
    QList<SavedRules> rules;

    void code(Codec& codec, Kind kind);
};

/// Beside the cache. It is made if it is missing, and only its owner may read it.
QString backupFolder(Site& site);
/// Downloads the item into that folder. Throws unless the file parses, and Fault::Conflict
/// if the item changes meanwhile.
Task<Backup> backUp(StepRun run, Record item);
/// The steps that publish it again, with its owner, tags and rules. They call it by the id that it had. None for an
/// item of a personal space.
QList<Step> restoreSteps(Database& database, const ItemRef& item, const QString& name, const Backup& backup);

/// Where a backup is now. It is looked for beside the cache, which may have been moved since the path was journalled.
/// Any other path is returned as it is.
QString locateBackup(Database& database, const QString& path);

/// `readOutline`, off the calling thread.
Task<FileOutline> outlineOfFile(QString path, Kind kind, FileCheck check);
/// Of the file that the server holds for the item, which is downloaded without its extract and not kept.
Task<FileOutline> outlineOnServer(StepRun run, Record item);
/// The sheets of a workbook's file that are no views of it on the server.
Task<QStringList> readHiddenSheets(StepRun run, Record workbook, FileOutline outline);

} // namespace tw
