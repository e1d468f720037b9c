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
    /// Of its `FileOutline`.
    QString gist;
    /// The columns that must outlast the overwrite.
    Values kept;

    /// No version has been looked at yet.
    bool isBlank() const { return updatedAt.isEmpty() && revision == 0 && gist.isEmpty(); }
    void code(Codec& codec);
};

/// Why the item is no longer that version. Empty if it is.
Task<QString> objectionToReplacing(StepRun run, Replaced replaced, Record item);
/// The same by revision numbers alone. A revision that an undo has published counts as the one that it brought back.
QString objectionToRevision(Database& database, const QString& id, qint64 latest, qint64 expected);
/// Of the file that the server holds for the item.
Task<QString> gistOnServer(StepRun run, Record item);

} // namespace tw
