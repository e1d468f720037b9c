#include "services/operations/publishing/fileorigin.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/engine/ownwrites.h"
#include "services/transfer/serverdocument.h"
#include "services/transfer/upload.h"

#include <QCryptographicHash>
#include <QDir>

namespace tw {
namespace {

bool changesAnything(const Rewrite& rewrite) {
    return !rewrite.sources.isEmpty() || !rewrite.hosts.isEmpty();
}

class FileFetcher {
public:
    FileFetcher(StepRun run, FileOrigin origin, FileWish wish)
        : m_run(run), m_kind(run.step().item.kind()), m_origin(std::move(origin)), m_wish(std::move(wish)) {}

    Task<ComingFile> run() {
        m_coming.path = co_await fetch();
        m_coming.original.document = co_await documentIfAny(m_coming.path, m_kind);
        if (m_origin.isOfAnotherSite && !m_coming.original.document.sources.isEmpty()) {
            const Connection& target = m_run.site().connection();
            m_coming.rewrite = {.address = Rewrite::Address{target.server, target.site}, .hosts = m_origin.hosts};
            co_await requireVirtualConnections();
        }
        for (const SourceMove& move : std::as_const(m_origin.moves)) {
            co_await addMove(move);
        }
        m_coming.rewritten.document = m_coming.original.document;
        if (changesAnything(m_coming.rewrite)) {
            const auto reading = QtConcurrent::run(documentAfter, m_coming.path, m_coming.rewrite);
            m_coming.rewritten.document = co_await reading;
        }
        co_return std::as_const(m_coming);
    }

private:
    /// A file names a virtual connection by its LUID, which this site has only if it is a copy of the other site.
    Task<> requireVirtualConnections() {
        QMap<QString, QString> names;
        for (const Document::Source& source : std::as_const(m_coming.original.document.sources)) {
            for (const Document::Link& link : source.links) {
                if (link.type == u"publishedConnection") {
                    names[link.settings.value("virtual_connection_id")] = link.settings.value("virtual_connection");
                }
            }
        }
        const QStringList ids = names.keys();
        for (const QString& id : ids) {
            const std::shared_ptr<const Listing> here = co_await m_run.reads().list(Kind::VirtualConnection);
            if (!here->byId().contains(id)) {
                throw Error(Fault::BadInput, Tr::tr("This item uses the virtual connection %1 of the other site, which "
                                                    "cannot work on this site. Open the item in Tableau, choose a "
                                                    "virtual connection of this site, and publish it from there.")
                                                 .arg(inQuotes(names[id])));
            }
        }
    }

    Task<QString> fetch() {
        if (m_origin.isRepoint() && !m_wish.item.isNull()) {
            co_return std::as_const(m_wish.itemFile);
        }
        if (m_origin.isRepoint()) {
            co_return co_await downloadToCopy();
        }
        if (m_origin.revision > 0) {
            co_return co_await download(m_wish.item, m_origin.revision);
        }
        co_return co_await checkedLocalFile();
    }

    Task<QString> download(Record item, std::optional<int> revision) const {
        const DownloadOptions options{m_wish.purpose == Purpose::Sending, revision, m_run.plan().onBytes};
        return downloadForOwnUse(&m_run.site(), std::move(item), m_wish.folder, options, m_run.stop());
    }

    Task<QString> downloadToCopy() {
        const Record item = co_await m_run.reads().freshItem(ItemRef(Kind::Workbook, m_origin.workbookId));
        if (item.isNull()) {
            throw Error(Fault::Conflict, deletedMeanwhile());
        }
        if (item[field::projectId].isEmpty()) {
            throw Error(Fault::BadInput, inPersonalSpace());
        }
        const QString path = co_await download(item, std::nullopt);
        const Publishable file = co_await Publishable::check(path);
        const QList<Record> views = co_await m_run.readAll(Kind::View, item.ref());
        QStringList names;
        std::ranges::transform(views, std::back_inserter(names), &Record::name);
        m_coming.hiddenSheets = sheetsWithoutViews(file.outline.sheets, names);
        co_return path;
    }

    Task<QString> checkedLocalFile() {
        const QString path = co_await m_run.site().ask(locateBackup, m_origin.file);
        const QString shown = QDir::toNativeSeparators(path);
        if (!QFile::exists(path)) {
            throw Error(Fault::BadInput,
                        m_origin.isOfAnotherSite
                            ? Tr::tr("The file that was downloaded for this item is gone. Promote it again.")
                            : Tr::tr("The file %1 is gone. Put it back, and try again.").arg(shown));
        }
        bool isSame = true;
        if (!m_origin.checksum.isEmpty()) {
            isSame = co_await checksumOfFile(path) == m_origin.checksum;
        } else if (!m_origin.gist.isEmpty()) {
            const Publishable file = co_await Publishable::check(path);
            isSame = file.outline.gist == m_origin.gist;
        }
        if (!isSame) {
            throw Error(Fault::Conflict,
                        m_run.step().reverses
                            ? Tr::tr("%1 is not the file that was saved for this undo. Put the original file back, and "
                                     "undo again.")
                                  .arg(shown)
                            : Tr::tr("%1 has been changed since the plan was made. Publish it again.").arg(shown));
        }
        co_return path;
    }

    Task<> addMove(SourceMove move) {
        if (!move.problem.isEmpty()) {
            throw Error(Fault::BadInput, move.problem);
        }
        if (move.expected) {
            m_coming.original.published[move.contentUrl] = *move.expected;
        }
        const bool isAwaited = m_wish.purpose == Purpose::Preview && (move.isBrought || isPlaceholder(move.id));
        if (isAwaited) {
            m_coming.rewritten.published[move.contentUrl] = move.expected.value_or(Document());
            m_coming.sourceIds[move.contentUrl] = move.id;
            co_return;
        }
        // Only Tableau knows the content URL that it gave.
        Record source = co_await m_run.reads().item(ItemRef(Kind::Datasource, move.id));
        if (source.isNull()) {
            const QString successor = co_await m_run.site().ask(currentIdOf, move.id);
            source = co_await m_run.reads().item(ItemRef(Kind::Datasource, successor));
        }
        const QString url = source[field::contentUrl];
        if (m_origin.isOfAnotherSite ? folded(source.name()) != folded(move.name) || url.isEmpty()
                                     : url.isEmpty() && m_origin.isRepoint()) {
            throw Error(Fault::Conflict,
                        Tr::tr("Someone has deleted or renamed the data source that this item was going to use."));
        }
        // A saved file whose source is gone is sent as it is, since another source may have taken that content URL.
        if (!url.isEmpty() && (url != move.contentUrl || m_origin.isOfAnotherSite)) {
            m_coming.rewrite.sources[move.contentUrl] = {url, source.name(), move.name};
            m_coming.sourceIds[url] = source.id();
            if (m_origin.isOfAnotherSite || m_origin.isRepoint()) {
                const Document document = co_await sourceDocument(m_run, source);
                m_coming.rewritten.published[url] = document;
            }
        }
    }

    bool isPlaceholder(const QString& id) const {
        return std::ranges::any_of(m_run.step().needs, [&](qsizetype need) {
            const Step& needed = m_run.plan().steps[need];
            return needed.placeholder == id && needed.item.id.isEmpty();
        });
    }

    StepRun m_run;
    Kind m_kind;
    FileOrigin m_origin;
    FileWish m_wish;
    ComingFile m_coming;
};

} // namespace

void SourceMove::code(Codec& codec) {
    codec(journalkey::contentUrl, contentUrl);
    codec("name", name);
    codec("id", id);
    codec("problem", problem);
    codec("brought", isBrought);
    codec("expected", expected);
}

void FileOrigin::code(Codec& before, Codec& after) {
    after(isOfAnotherSite ? "from_file" : "file", file);
    after("checksum", checksum);
    after("gist", gist);
    after("of_workbook", workbookId);
    after("from_revision", revision);
    after("needs", moves);
    after("hosts", hosts);

    // Up to record format 7, a repoint kept its move under keys of its own.
    SourceMove move;
    before("old_source_url", move.contentUrl);
    before("old_source_name", move.name);
    after("new_source_id", move.id);
    if (!move.id.isEmpty()) {
        moves << move;
    }
}

Task<ComingFile> fetchComingFile(StepRun run, FileOrigin origin, FileWish wish) {
    FileFetcher fetcher(run, std::move(origin), std::move(wish));
    co_return co_await fetcher.run();
}

Task<QString> fileToSend(ComingFile coming, QString folder) {
    if (!changesAnything(coming.rewrite)) {
        co_return coming.path;
    }
    const QString path = folder + "/rewritten." + QFileInfo(coming.path).suffix();
    const QFuture<void> writing = QtConcurrent::run(writeRewritten, coming.path, path, coming.rewrite);
    co_await writing;
    co_return path;
}

Task<Document> documentIfAny(QString path, Kind kind) {
    if (kind == Kind::Flow || path.endsWith(".hyper", Qt::CaseInsensitive)) {
        co_return Document();
    }
    co_return co_await documentOfFile(path);
}

Task<Document> sourceDocument(StepRun run, Record source) {
    if (source.isNull()) {
        co_return Document();
    }
    auto reading = run.reads().get<Document>(
        "document " + source.id() + source[field::updatedAt],
        [run, source] { return readServerDocument(&run.site(), source, run.stop()); }, SharedReads::Lifetime::WholeRun);
    co_return co_await reading;
}

Task<Record> sourceAtUrl(StepRun run, QString contentUrl) {
    std::shared_ptr<const Listing> sources = co_await run.reads().listEvenInPart(Kind::Datasource);
    if (sources->where(field::contentUrl, contentUrl).isEmpty()) {
        // Only a whole list shows that there is none.
        sources = co_await run.reads().list(Kind::Datasource);
    }
    co_return sources->where(field::contentUrl, contentUrl).value(0);
}

Task<QString> checksumOfFile(QString path) {
    const auto hashing = QtConcurrent::run([path] {
        QFile file(path);
        QCryptographicHash hash(QCryptographicHash::Sha256);
        if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file)) {
            throw Error(Fault::BadInput,
                        Tr::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
        }
        return QString::fromLatin1(hash.result().toHex());
    });
    co_return co_await hashing;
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

QStringList sheetsWithoutViews(QStringList sheets, const QStringList& viewNames) {
    sheets.removeIf([&viewNames](const QString& sheet) { return viewNames.contains(sheet); });
    return sheets;
}

QString inPersonalSpace() {
    return Tr::tr("This item is in a personal space, and Tableau lets only its owner publish there. Ask the owner to "
                  "make the change.");
}

} // namespace tw
