#pragma once

#include "services/formats/tableaufile.h"
#include "services/operations/inventory/inventory.h"
#include "services/operations/publishing/fileorigin.h"

// Saving a workbook, data source or flow before it is deleted or overwritten.
namespace tw {

/// All that an undo needs to publish an item again as it was.
struct Backup {
    QString file;
    QString checksum;
    /// Of its `FileOutline`.
    QString gist;
    /// The sheets in the file that were no views. Nothing in a journal of format 2, which did not record them.
    std::optional<QStringList> hiddenSheets;
    /// The published sources that the file reads, which may have other content URLs by the time of an undo.
    QList<SourceMove> sources;
    Inventory inventory;

    /// For the step that publishes it again.
    FileOrigin origin(Database& database) const;
    /// Removes the file, for a step that is not sent after all.
    void discard() const;
    void code(Codec& codec, Kind kind);
};

/// Beside the cache. It is made if it is missing, and only its owner may read it.
QString backupFolder(Site& site);
/// Downloads the item into that folder, and takes its inventory. Throws unless the file parses, and Fault::Conflict if
/// the item changes meanwhile.
Task<Backup> backUp(StepRun run, Record item);

struct DownloadedFile {
    QString path;
    FileOutline outline;
};
/// Without its extract. Throws unless it parses.
Task<DownloadedFile> downloadToLookAt(StepRun run, Record item, QString folder);

} // namespace tw
