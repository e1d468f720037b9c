#pragma once

#include "services/domain/codec.h"
#include "services/engine/steprun.h"

namespace tw {

/// The version of an item that a step may overwrite: the one that its preview saw or, in an undo, that the plan left.
struct Replaced {
    QString id;
    QString updatedAt;
    /// 0 if the site keeps no revisions of it.
    qint64 revision = 0;
    /// The gist of its file's `FileOutline`.
    QString gist;
    /// The columns whose values the overwrite must keep.
    Values kept;

    /// Whether no version has been recorded yet.
    bool isBlank() const { return updatedAt.isEmpty() && revision == 0 && gist.isEmpty(); }
    void code(Codec& codec);
};

/// Explains why the item is no longer the version in `replaced`. Empty if it still is.
Task<QString> objectionToReplacing(StepRun run, Replaced replaced, Record item);
/// Like `objectionToReplacing`, by revision numbers alone. A revision that an undo has published counts as the revision
/// that it restored.
QString objectionToRevision(Database& database, const QString& id, qint64 latest, qint64 expected);
/// Downloads the item's file, and returns its gist.
Task<QString> gistOnServer(StepRun run, Record item);

} // namespace tw
