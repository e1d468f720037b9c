#include "services/exports/downloadall.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"
#include "services/sync/freshen.h"
#include "services/transfer/tableexport.h"

#include <QDir>

namespace tw {

Task<Report> downloadAll(Site* site, QList<Record> items, QString folder, DownloadOptions options,
                         std::stop_token stop) {
    const bool hasProjects = std::ranges::count(items, Kind::Project, &Record::kind) > 0;
    const Freshness lists{hasProjects ? contentKinds + Kinds{Kind::Project} : Kinds()};
    const Freshened fresh = co_await freshen(site, lists, stop);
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
        if (tree.project(item.id()).isNull()) {
            throw Error(Fault::BadInput,
                        Tr::tr("The project %1 has been deleted. Choose another.").arg(inQuotes(item.name())));
        }
        for (const QString& id : tree.subtree(item.id())) {
            folders[id] = QDir(id == item.id() ? folder : folders[tree.parentOf(id)])
                              .filePath(safeFileName(tree.project(id).name()));
        }
        const Query inside{kinds, {{{field::projectId}, Filter::Test::OneOf, tree.subtree(item.id())}}};
        const QList<Record> found = co_await site->ask(selectRecords, inside);
        files << found;
    }
    const auto paths = std::make_shared<FreshPaths>();
    const OnProgress onProgress = files.size() > 1 ? std::exchange(options.onProgress, {}) : OnProgress();
    const auto save = [&](const Record& item) {
        return downloadInto(&site->session(), item, folders.value(item[field::projectId], folder), paths, options,
                            stop);
    };
    Report report = co_await saveEach(files, save, onProgress);
    if (!folders.isEmpty()) {
        const QStringList keys{"project_path", "owner_id", "owner_name", "description", "tags", "updated_at"};
        Table manifest{report.table.keys() + keys};
        for (qsizetype index = 0; index < files.size(); ++index) {
            manifest.rows << report.table.rows[index] + files[index].values(keys);
        }
        exportTable(manifest, paths->in(folder, "manifest", "csv"));
        report.caveat = fresh.problem.isEmpty()
                            ? QString()
                            : joinSentences({fresh.problem, Tr::tr("Some files may therefore be missing.")});
        report.incomplete = report.incomplete || !report.caveat.isEmpty();
    }
    co_return report;
}

} // namespace tw
