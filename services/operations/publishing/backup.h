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
    /// The gist of the file's `FileOutline`.
    QString gist;
    /// The sheets in the file that were not published as views. Not set for a plan of record format 2, which did not
    /// store them.
    std::optional<QStringList> hiddenSheets;
    /// The published sources that the file reads, which may have other content URLs by the time of an undo.
    QList<SourceMove> sources;
    Inventory inventory;

    /// The file's origin, for the step that publishes it again.
    FileOrigin origin(Database& database) const;
    /// Removes the file, for a step that is not sent after all.
    void discard() const;
    void code(Codec& codec, Kind kind);
};

/// The backup folder, beside the cache. It is created if it is missing, and only its owner may read it.
QString backupFolder(Site& site);
/// Downloads the item into the backup folder, and takes its inventory. Throws if the file does not parse, and throws
/// Fault::Conflict if the item changes meanwhile.
Task<Backup> backUp(StepRun run, Record item);

struct DownloadedFile {
    QString path;
    FileOutline outline;
};
/// Downloads the item without its extract. Throws if the file does not parse.
Task<DownloadedFile> downloadToLookAt(StepRun run, Record item, QString folder);

} // namespace tw
