#include "tests/benchmark/measures.h"

#include <QFileInfo>
#include <QProcess>

namespace tw::benchmark {
namespace {

/// This program again, so that its start and its memory are the window's alone.
void runWindow(const QString& folder, const QString& mode) {
    if (QProcess::execute(QCoreApplication::applicationFilePath(), {"--window", mode, folder}) != 0) {
        throw Error(Fault::Refused, "The window could not be measured.");
    }
}

} // namespace

QMap<QString, double> measureScale(Bench& bench) {
    const QTemporaryDir folder;
    const Bench::Ran sync = bench.timeOnce("First sync of everything", {"sync"}, windowCachePath(folder.path()));
    const double megabytes = double(QFileInfo(windowCachePath(folder.path())).size()) / (1 << 20);
    Bench::report("Cache", QString::asprintf("%.0f MB", megabytes));
    const double start = bench.timeCall("Start to a usable tree", [&] { runWindow(folder.path(), "tree"); });
    bench.timeCall("Start to all content, sorted", [&] { runWindow(folder.path(), "rows"); });
    runWindow(folder.path(), "tour");
    runWindow(QTemporaryDir().path(), "first-sync");
    return {{"First sync", sync.seconds},
            {"Peak memory of it", double(sync.megabytes)},
            {"Cache", megabytes},
            {"Start", start}};
}

} // namespace tw::benchmark
