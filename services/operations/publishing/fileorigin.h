#pragma once

#include "services/documents/rewrite.h"
#include "services/documents/rowsecurity.h"
#include "services/engine/steprun.h"

// Where the file of a publish comes from. That is all in which publishing, promoting, repointing, reverting and their
// undos differ.
namespace tw {

/// A published source that the file reads, and the one on this site that it is to read.
struct SourceMove {
    /// As the file has them.
    QString contentUrl;
    QString name;
    /// Of the source on this site, or the placeholder of the step that publishes it.
    QString id;
    /// Why no source can take its place.
    QString problem;
    /// An earlier step of the plan publishes the source, so the preview cannot read it here.
    bool isBrought = false;
    /// For a file of another site: the user filters of the source there, and the fields that the file uses.
    std::optional<Document> expected;

    void code(Codec& codec);
};

struct FileOrigin {
    /// On this computer. If the plan has a `checksum` or a `gist` of it, the file must still have that.
    QString file;
    QString checksum;
    QString gist;
    /// Or the file that this workbook has on the site.
    QString workbookId;
    /// Or this earlier revision of the item that is overwritten.
    int revision = 0;

    QList<SourceMove> moves;
    /// See `Rewrite::hosts`.
    QMap<QString, QString> hosts;
    bool isOfAnotherSite = false;

    /// The workbook is to leave the source of its one move.
    bool isRepoint() const { return !workbookId.isEmpty(); }
    void code(Codec& before, Codec& after);
};

/// The file of an origin, as it is now.
struct ComingFile {
    QString path;
    /// What must be changed in it before it is sent.
    Rewrite rewrite;
    /// As it is, and as it will be sent. Both are empty for a flow or a bare extract.
    ConnectedDocument original;
    ConnectedDocument rewritten;
    /// The ids of the sources of its moves, by their content URLs in `rewritten`.
    QHash<QString, QString> sourceIds;
    /// For a copy of a workbook, the sheets that are no views of the original.
    QStringList hiddenSheets;
};

enum class Purpose { Preview, Sending };

struct FileWish {
    Purpose purpose{};
    /// The item that is overwritten and its downloaded file, if there is one.
    Record item;
    QString itemFile;
    /// For what has to be downloaded.
    QString folder;
};

Task<ComingFile> fetchComingFile(StepRun run, FileOrigin origin, FileWish wish);
/// The file to send: the coming one itself, or a rewritten copy in the folder.
Task<QString> fileToSend(ComingFile coming, QString folder);

/// Empty for a flow or a bare extract.
Task<Document> documentIfAny(QString path, Kind kind);
/// What a published source's file says. It is read once for all steps, and again if the source changes.
Task<Document> sourceDocument(StepRun run, Record source);
/// Null if the site has none.
Task<Record> sourceAtUrl(StepRun run, QString contentUrl);
/// SHA-256, in hexadecimal. Throws Fault::BadInput if the file cannot be read.
Task<QString> checksumOfFile(QString path);
/// Where a saved file is now. It is looked for beside the cache, which may have been moved since the path was
/// journalled. Any other path is returned as it is.
QString locateBackup(Database& database, const QString& path);
/// The sheets of a workbook's file that are no views of it on the server.
QStringList sheetsWithoutViews(QStringList sheets, const QStringList& viewNames);
QString inPersonalSpace();

} // namespace tw
