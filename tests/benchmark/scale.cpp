#include "services/cache/database.h"
#include "services/core/error.h"
#include "tests/benchmark/measures.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>

namespace tw::benchmark {
namespace {

/// This program again, so that its start and its memory are the window's alone.
void runWindow(const Bench& bench, const QString& folder, const QString& mode) {
    QStringList arguments{"--window", mode, folder, "--runs", QString::number(bench.options().runs)};
    if (bench.options().isShort) {
        arguments << "--short";
    }
    if (QProcess::execute(QCoreApplication::applicationFilePath(), arguments) != 0) {
        throw Error(Fault::Refused, "The window could not be measured.");
    }
}

void reportLargestTables(const QString& cachePath) {
    Database(cachePath).each(
        "SELECT name, pgsize >> 20 FROM dbstat WHERE aggregate = 1 AND pgsize >> 20 > 0 ORDER BY pgsize DESC", {},
        [](const QString& name, qint64 megabytes) { Bench::report("  " + name, QString("%1 MB").arg(megabytes)); });
}

} // namespace

QList<ScaledFigure> measureScale(Bench& bench) {
    const Bench::Ran sync = bench.timeOnce("First sync of everything", {"sync"});
    const double megabytes = double(QFileInfo(bench.cachePath()).size()) / (1 << 20);
    Bench::report("Cache", QString::asprintf("%.0f MB", megabytes), megabytes, 480);
    reportLargestTables(bench.cachePath());
    const double quick = bench.timeSync("Quick sync, nothing changed", {"--quick"}, 8, [] {});
    const double start = bench.timeCall("Start to a usable tree", [&] { runWindow(bench, bench.folder(), "tree"); });
    bench.timeCall("Start to all content, sorted", [&] { runWindow(bench, bench.folder(), "rows"); });
    runWindow(bench, bench.folder(), "tour");
    runWindow(bench, QTemporaryDir().path(), "first-sync");
    const QList<ScaledFigure> stewardship = measureStewardship(bench) << measureSchemaCheck(bench);
    measureToday(bench);
    return QList<ScaledFigure>{{"First sync", sync.seconds, 10.5},
                               {"Peak memory of it", double(sync.megabytes), 1.5},
                               {"Cache", megabytes, {}},
                               {"Quick sync", quick, 2},
                               {"Start", start, 1.5}} +
           stewardship;
}

} // namespace tw::benchmark
