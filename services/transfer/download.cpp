#include "services/transfer/download.h"

#include "services/core/text.h"
#include "services/formats/tableaufile.h"
#include "services/tableau/listing.h"
#include "services/tableau/revisions.h"
#include "services/transfer/filesink.h"

#include <QDir>
#include <QFileInfo>

namespace tw {
namespace {

QString suffixFor(Kind kind, const QByteArray& head) {
    static const QHash<Kind, QString> plain{{Kind::Workbook, "twb"}, {Kind::Datasource, "tds"}, {Kind::Flow, "tfl"}};
    return head.startsWith("Hyper") ? "hyper" : plain[kind] + (head.startsWith("PK") ? "x" : "");
}

void requireSoundFile(const Record& item, const QString& path) {
    // A bare extract has no document to check.
    if (QFile file(path); file.open(QIODevice::ReadOnly) && file.read(5) == "Hyper") {
        return;
    }
    try {
        readOutline(path, item.kind(), FileCheck::Everything);
    } catch (const Error& error) {
        throw Error(Fault::Malformed, Tr::tr("The file that Tableau gave for %1 was not saved: %2 Try again.")
                                          .arg(inQuotes(item.name()), error.message()));
    }
}

Task<SavedFile> download(Session* session, Record item, PathChooser choosePath, DownloadOptions options,
                         std::stop_token stop) {
    requireFile(item);
    Request request{.tries = 3, .timeout = std::chrono::minutes(5), .stop = stop, .onBytes = options.onProgress};
    request.priority = options.priority;
    if (!options.withExtract) {
        request.query.emplace_back("includeExtract", "false");
    }
    if (options.revision) {
        const QList<Revision> revisions = co_await readRevisions(session, item.ref(), stop);
        const auto found = std::ranges::find(revisions, *options.revision, &Revision::number);
        if (found == revisions.end()) {
            throw Error(
                Fault::BadInput,
                Tr::tr(
                    "%1 has no revision %2. Choose one of its revisions. On the command line, `revisions` lists them.")
                    .arg(inQuotes(item.name()))
                    .arg(*options.revision));
        }
        // Tableau refuses the current one by its number.
        request.path = found->isCurrent ? QString() : "/revisions/" + QString::number(*options.revision);
    }
    request.path = itemPath(item.ref()) + request.path + "/content";
    FileChecker check;
    if (options.isChecked) {
        check = [item](const QString& file) { requireSoundFile(item, file); };
    }
    const QString path = co_await saveReply(session, request, choosePath, check);
    co_return SavedFile{path};
}

QString fileNameOf(const Record& item, const DownloadOptions& options) {
    return options.revision ? Tr::tr("%1 (revision %2)").arg(item.name().left(40)).arg(*options.revision) : item.name();
}

} // namespace

void requireFile(const Record& item) {
    if (!contentKinds.contains(item.kind())) {
        throw Error(Fault::BadInput, Tr::tr("A %1 has no file. Give a workbook, a data source or a flow.")
                                         .arg(item.stream().singular.toLower()));
    }
}

Task<SavedFile> downloadItem(Session* session, Record item, QString path, DownloadOptions options,
                             std::stop_token stop) {
    if (QFileInfo(path).isDir()) {
        return downloadInto(session, std::move(item), path, std::make_shared<FreshPaths>(), std::move(options),
                            std::move(stop));
    }
    return download(
        session, std::move(item), [path](const QByteArray&) { return path; }, std::move(options), std::move(stop));
}

Task<SavedFile> downloadInto(Session* session, Record item, QString folder, std::shared_ptr<FreshPaths> paths,
                             DownloadOptions options, std::stop_token stop) {
    const auto choosePath = [=](const QByteArray& head) {
        return paths->in(folder, fileNameOf(item, options), suffixFor(item.kind(), head));
    };
    return download(session, item, choosePath, options, std::move(stop));
}

Task<Table> listRevisions(Session* session, Record item, std::stop_token stop) {
    requireFile(item);
    Table table{{"revision_number", "published_at", "publisher", "current", "deleted", "size_bytes"}};
    const QList<Revision> revisions = co_await readRevisions(session, item.ref(), stop);
    for (const Revision& each : revisions) {
        table.rows.append({each.number, orNull(each.publishedAt), orNull(each.publisherName), each.isCurrent,
                           each.isDeleted, each.sizeInBytes ? QVariant(*each.sizeInBytes) : QVariant()});
    }
    co_return table;
}

} // namespace tw
