#pragma once

#include "services/documents/rewrite.h"
#include "services/documents/rowsecurity.h"
#include "services/engine/steprun.h"

// Where the file of a publish comes from. This is the only difference between publishing, promoting, repointing,
// reverting and their undos.
namespace tw {

/// A published data source that the file reads, and the data source on this site that it should read instead.
struct SourceMove {
    /// The data source's content URL and name, as the file has them.
    QString contentUrl;
    QString name;
    /// The id of the data source on this site, or the placeholder of the step that publishes it.
    QString id;
    /// If not empty, why no data source on this site can take its place.
    QString problem;
    /// An earlier step of the plan publishes the source, so the preview cannot read it here.
    bool isBrought = false;
    /// For a file of another site: the user filters of the source there, and the fields that the file uses.
    std::optional<Document> expected;

    void code(Codec& codec);
};

struct FileOrigin {
    /// A file on this computer. If the plan has a `checksum` or a `gist` of it, the file must still match that.
    QString file;
    QString checksum;
    QString gist;
    /// Instead of `file`: the workbook on the site whose file is downloaded.
    QString workbookId;
    /// Instead of `file`: an earlier revision of the item that is overwritten.
    int revision = 0;

    QList<SourceMove> moves;
    /// See `Rewrite::hosts`.
    QMap<QString, QString> hosts;
    bool isOfAnotherSite = false;

    /// Whether this switches a workbook to another data source, which is then the only entry of `moves`.
    bool isRepoint() const { return !workbookId.isEmpty(); }
    void code(Codec& before, Codec& after);
};

/// The file of an origin, as it is now.
struct ComingFile {
    QString path;
    /// The changes to make in the file before it is sent.
    Rewrite rewrite;
    /// The file's document before and after `rewrite`. Both are empty for a flow or a bare extract.
    ConnectedDocument original;
    ConnectedDocument rewritten;
    /// The ids of the data sources in the origin's `moves`, by their content URLs in `rewritten`.
    QHash<QString, QString> sourceIds;
    /// For a copy of a workbook, the sheets that are not published as views in the original.
    QStringList hiddenSheets;
};

enum class Purpose { Preview, Sending };

struct FileWish {
    Purpose purpose{};
    /// The item that is overwritten and its downloaded file, if there is one.
    Record item;
    QString itemFile;
    /// The folder for any downloads.
    QString folder;
};

Task<ComingFile> fetchComingFile(StepRun run, FileOrigin origin, FileWish wish);
/// The file to send: the coming one itself, or a rewritten copy in the folder.
Task<QString> fileToSend(ComingFile coming, QString folder);

/// Parses the file. The document is empty for a flow or a bare extract.
Task<Document> documentIfAny(QString path, Kind kind);
/// The parsed file of a published data source. It is read once for all steps, and again if the data source changes.
Task<Document> sourceDocument(StepRun run, Record source);
/// The data source with this content URL. Null if the site has none.
Task<Record> sourceAtUrl(StepRun run, QString contentUrl);
/// SHA-256, in hexadecimal. Throws Fault::BadInput if the file cannot be read.
Task<QString> checksumOfFile(QString path);
/// Where a backup file is now. It is looked for beside the cache, which may have been moved since the plan history
/// stored the path. A path that is not a backup's is returned unchanged.
QString locateBackup(Database& database, const QString& path);
/// The sheets in a workbook's file that are not published as views on the server.
QStringList sheetsWithoutViews(QStringList sheets, const QStringList& viewNames);
QString inPersonalSpace();

} // namespace tw
