// Measures syncs and answers from the cache. It only reads the site. See docs/performance.md.
#include "services/cache/cache.h"
#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "tests/benchmark/bench.h"

#include <QCommandLineParser>
#include <QFileInfo>

using namespace tw;
using benchmark::Bench;

namespace {

void measureLists(Bench& bench) {
    QStringList names{"group_users", "datasource_connections"};
    for (const Stream* each : syncedStreams()) {
        if (each->fetcher == Fetcher::List) {
            names << each->name;
        }
    }
    const QStringList lists{"--only", names.join(',')};
    bench.timeSync("First sync of every list", lists, 8, [&] { bench.removeCache(); });
    Bench::reportPeakMemory();
    Bench::report("Cache", QString("%1 MB").arg(QFileInfo(bench.cachePath()).size() >> 20));
    bench.timeSync("Quick sync, nothing changed", lists + QStringList{"--quick"}, 8, [] {});

    Cache cache(bench.cachePath());
    Database& database = cache.database();
    Bench::report("Workbooks", QString::number(rowCount(database, stream("workbooks"))));
    for (const char* text : {"e", "rev", "revenue re"}) {
        Query query = searchEverything(text);
        query.limit = 40;
        bench.timeCall(QString("Search for '%1'").arg(text), [&] { selectRecords(database, query); });
    }
    bench.timeCall("Sort all views by owner",
                   [&] { selectKeys(database, {.streams = streams({"views"}), .sort = "owner_name"}); });
}

} // namespace

int main(int argc, char* argv[]) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Measures the site in the TABWARDEN_* variables, or else the demo site.");
    parser.addHelpOption();
    parser.addOptions({{"runs", "Timed runs of each measurement.", "N", "5"},
                       {"workbooks", "The size of the demo site.", "N", "5000"},
                       {"cost-log", "Where the server says what each request cost it.", "URL"}});
    parser.process(application);
    try {
        Bench bench(
            {std::max(1, parser.value("runs").toInt()), parser.value("workbooks").toInt(), parser.value("cost-log")});
        measureLists(bench);
    } catch (const Error& error) {
        qCritical("%s", error.what());
        return 1;
    }
    return 0;
}
