#include "services/access/model.h"
#include "services/cache/cache.h"
#include "services/core/text.h"
#include "tests/benchmark/measures.h"

#include <QFile>
#include <QFileInfo>
#include <QTemporaryFile>

namespace tw::benchmark {

void measureMoves(Bench& bench) {
    constexpr qsizetype moves = 1000;
    // Namesakes cannot share a project, so each goes to the next one.
    QHash<QString, qsizetype> namesakes;
    QList<std::pair<qsizetype, QString>> books;
    {
        Cache cache(bench.cachePath());
        forEachSource(cache.database(), [&](const AccessModel::Item& item, const AccessModel::Source& source) {
            if (item.kind == "workbook" && source.holder == item.id) {
                books.emplace_back(namesakes[folded(item.name)]++, item.id);
            }
        });
    }
    std::ranges::sort(books);
    books = books.mid(0, moves);
    const QString top = bench.run({"project", "create", "Tabwarden benchmark", "--yes"}).first("id");
    QStringList projects;
    QString edits = "kind,id,project_id\n";
    for (const auto& [place, id] : books) {
        if (place == projects.size()) {
            projects << bench.run({"project", "create", QString::number(place), "--parent", top, "--yes"}).first("id");
        }
        edits += "workbook," + id + ',' + projects[place] + '\n';
    }
    QTemporaryFile file;
    if (!file.open() || file.write(edits.toUtf8()) < 0 || !file.flush()) {
        throw Error(Fault::Storage, "Cannot write the file of moves.");
    }
    const Bench::Ran moved =
        bench.timeOnce(QString("A plan of %1 moves").arg(books.size()), {"apply", file.fileName(), "--yes"});
    bench.run({"undo", moved.first("plan_id"), "--yes"});
}

void measureLargeFile(Bench& bench) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("Large.hyper"));
    if (!file.open(QIODevice::WriteOnly) || !file.resize(1 << 30)) {
        throw Error(Fault::Storage, "Cannot write a file of 1 GB.");
    }
    const QString id =
        bench.timeOnce("Publishing 1 GB", {"publish", file.fileName(), "--project", "Tabwarden benchmark", "--yes"})
            .first("id");
    const QString saved =
        bench.timeOnce("Downloading it", {"download", "datasource", id, "-o", folder.path()}).first("file");
    Bench::report("Downloaded", QString("%1 MB").arg(QFileInfo(saved).size() >> 20));
    bench.run({"project", "delete", "Tabwarden benchmark", "--with-contents", "--yes"});
}

} // namespace tw::benchmark
