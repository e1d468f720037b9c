#include "services/transfer/download.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"
#include "services/tableau/listing.h"
#include "services/tableau/revisions.h"
#include "services/transfer/filesink.h"
#include "services/transfer/tableexport.h"

#include <QDir>
#include <QFileInfo>

namespace tw {
namespace {

QString suffixFor(Kind kind, const QByteArray& head) {
    static const QHash<Kind, QString> plain{{Kind::Workbook, "twb"}, {Kind::Datasource, "tds"}, {Kind::Flow, "tfl"}};
    return head.startsWith("Hyper") ? "hyper" : plain[kind] + (head.startsWith("PK") ? "x" : "");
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
            throw Error(Fault::BadInput, Tr::tr("%1 has no revision %2. `revisions` lists those that it has.")
                                             .arg(inQuotes(item.name()))
                                             .arg(*options.revision));
        }
        // Tableau refuses the current one by its number.
        request.path = found->isCurrent ? QString() : "/revisions/" + QString::number(*options.revision);
    }
    request.path = itemPath(item.ref()) + request.path + "/content";
    const QString path = co_await saveReply(session, request, choosePath);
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
    const auto choosePath = [=](const QByteArray& head) {
        return QFileInfo(path).isDir() ? FreshPaths().in(path, fileNameOf(item, options), suffixFor(item.kind(), head))
                                       : path;
    };
    return download(session, item, choosePath, options, stop);
}

Task<Report> downloadAll(Site* site, QList<Record> items, QString folder, DownloadOptions options,
                         std::stop_token stop) {
    const Query everyProject = queryOf(Kind::Project);
    const QList<Record> projects = co_await site->ask(selectRecords, everyProject);
    const ProjectTree tree(projects);
    const QList<const Stream*> kinds = streams({Kind::Workbook, Kind::Datasource, Kind::Flow});
    QHash<QString, QString> folders;
    QList<Record> files;
    for (const Record& item : items) {
        if (item.kind() != Kind::Project) {
            files << item;
            continue;
        }
        for (const QString& id : tree.subtree(item.id())) {
            folders[id] = QDir(id == item.id() ? folder : folders[tree.parentOf(id)])
                              .filePath(safeFileName(tree.project(id).name()));
        }
        const Query inside{kinds, {{{field::projectId}, Filter::Test::OneOf, tree.subtree(item.id())}}};
        const QList<Record> found = co_await site->ask(selectRecords, inside);
        files << found;
    }
    FreshPaths paths;
    const OnProgress onProgress = files.size() > 1 ? std::exchange(options.onProgress, {}) : OnProgress();
    const auto save = [&](const Record& item) {
        const auto choosePath = [&, item](const QByteArray& head) {
            return paths.in(folders.value(item[field::projectId], folder), fileNameOf(item, options),
                            suffixFor(item.kind(), head));
        };
        return download(&site->session(), item, choosePath, options, stop);
    };
    Report report = co_await saveEach(files, save, onProgress);
    if (!folders.isEmpty()) {
        const QStringList keys{"project_path", "owner_id", "owner_name", "description", "tags", "updated_at"};
        Table manifest{report.table.keys + keys};
        for (qsizetype index = 0; index < files.size(); ++index) {
            manifest.rows << report.table.rows[index] + files[index].values(keys);
        }
        exportTable(manifest, paths.in(folder, "manifest", "csv"));
        const Coverage coverage = co_await site->ask(coverageOf, kinds);
        report.caveat = coverage.caveat;
        report.incomplete = report.incomplete || !report.caveat.isEmpty();
    }
    co_return report;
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
