#include "services/access/model.h"
#include "services/cache/cache.h"
#include "services/core/text.h"
#include "tests/benchmark/measures.h"

#include <QFile>
#include <QFileInfo>

namespace tw::benchmark {

void measureMoves(Bench& bench) {
    constexpr qsizetype moves = 1000;
    QMap<QString, QString> byName;
    {
        Cache cache(bench.cachePath());
        forEachSource(cache.database(), [&byName](const AccessModel::Item& item, const AccessModel::Source& source) {
            if (item.kind == "workbook" && source.holder == item.id && byName.size() < moves) {
                byName[folded(item.name)] = item.id;
            }
        });
    }
    const QString project = bench.run({"project", "create", "Tabwarden benchmark", "--yes"}).first("id");
    const Bench::Ran moved =
        bench.timeOnce(QString("A plan of %1 moves").arg(byName.size()),
                       QStringList{"move", "workbook", "--to", project, "--yes"} + byName.values());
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
