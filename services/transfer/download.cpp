#include "services/transfer/download.h"

#include "services/access/projecttree.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/tableau/listing.h"
#include "services/transfer/filesink.h"
#include "services/transfer/tableexport.h"

#include <QDir>
#include <QFileInfo>

namespace tw {
namespace {

QString suffixFor(const QString& kind, const QByteArray& head) {
    static const QHash<QString, QString> plain{{"workbook", "twb"}, {"datasource", "tds"}, {"flow", "tfl"}};
    return head.startsWith("Hyper") ? "hyper" : plain[kind] + (head.startsWith("PK") ? "x" : "");
}

Task<SavedFile> download(Session* session, Record item, PathChooser choosePath, DownloadOptions options,
                         std::stop_token stop) {
    requireFile(item);
    Request request{.tries = 3, .timeout = std::chrono::minutes(5), .stop = stop, .onBytes = options.onProgress};
    if (!options.withExtract) {
        request.query.emplace_back("includeExtract", "false");
    }
    if (options.revision) {
        const Table revisions = co_await listRevisions(session, item, stop);
        const auto found = std::ranges::find(revisions.rows, *options.revision,
                                             [](const QVariantList& row) { return row.first().toInt(); });
        if (found == revisions.rows.end()) {
            throw Error(Fault::BadInput, Tr::tr("%1 has no revision %2. `revisions` lists those that it has.")
                                             .arg(inQuotes(item.name()))
                                             .arg(*options.revision));
        }
        // Tableau refuses the current one by its number.
        request.path = found->at(revisions.keys.indexOf("current")).toBool()
                           ? QString()
                           : "/revisions/" + QString::number(*options.revision);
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
    if (!QStringList{"workbook", "datasource", "flow"}.contains(item.stream().kind)) {
        throw Error(Fault::BadInput, Tr::tr("A %1 has no file. Give a workbook, a data source or a flow.")
                                         .arg(item.stream().singular.toLower()));
    }
}

Task<SavedFile> downloadItem(Session* session, Record item, QString path, DownloadOptions options,
                             std::stop_token stop) {
    const auto choosePath = [=](const QByteArray& head) {
        return QFileInfo(path).isDir()
                   ? FreshPaths().in(path, fileNameOf(item, options), suffixFor(item.stream().kind, head))
                   : path;
    };
    return download(session, item, choosePath, options, stop);
}

Task<Report> downloadAll(Site* site, QList<Record> items, QString folder, DownloadOptions options,
                         std::stop_token stop) {
    const ProjectTree tree(selectRecords(site->database(), queryOf("projects")));
    const QList<const Stream*> kinds = streams({"workbooks", "datasources", "flows"});
    QHash<QString, QString> folders;
    QList<Record> files;
    for (const Record& item : items) {
        if (item.stream().kind != "project") {
            files << item;
            continue;
        }
        for (const QString& id : tree.subtree(item.id())) {
            folders[id] = QDir(id == item.id() ? folder : folders[tree.parentOf(id)])
                              .filePath(safeFileName(tree.project(id).name()));
        }
        files << selectRecords(site->database(),
                               {kinds, {{{"project_id"}, Filter::Test::OneOf, tree.subtree(item.id())}}});
    }
    FreshPaths paths;
    const OnProgress onProgress = files.size() > 1 ? std::exchange(options.onProgress, {}) : OnProgress();
    const auto save = [&](const Record& item) {
        const auto choosePath = [&, item](const QByteArray& head) {
            return paths.in(folders.value(item.text("project_id"), folder), fileNameOf(item, options),
                            suffixFor(item.stream().kind, head));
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
        report.caveat = coverageOf(site->database(), kinds).caveat;
        report.incomplete = report.incomplete || !report.caveat.isEmpty();
    }
    co_return report;
}

Task<Table> listRevisions(Session* session, Record item, std::stop_token stop) {
    requireFile(item);
    // Tableau keeps 10,000 at most, and far fewer by default.
    Table table{{"revision_number", "published_at", "publisher", "current", "deleted", "size_bytes"}};
    for (qint64 page = 1, total = 1; (page - 1) * 1000 < total && page <= 10; ++page) {
        const Request request{.path = itemPath(item.ref()) + "/revisions",
                              .query = {{"pageSize", "1000"}, {"pageNumber", QString::number(page)}},
                              .stop = stop};
        const XmlNode reply = co_await session->xml(request);
        total = reply.child("pagination").attribute("totalAvailable").toLongLong();
        for (const XmlNode* each : reply.descendants({"revisions", "revision"})) {
            const QString size = each->attribute("sizeInBytes");
            table.rows.append(
                {each->attribute("revisionNumber").toLongLong(), orNull(each->attribute("publishedAt")),
                 orNull(each->child("publisher").attribute("name")), each->attribute("current").toLower() == "true",
                 each->attribute("deleted").toLower() == "true", size.isEmpty() ? QVariant() : size.toLongLong()});
        }
    }
    std::ranges::sort(table.rows, std::greater(), [](const QVariantList& row) { return row.first().toLongLong(); });
    co_return table;
}

} // namespace tw
