// Measures syncs and answers from the cache. It only reads the site. See docs/performance.md.
#include "services/access/model.h"
#include "services/access/reports.h"
#include "services/cache/cache.h"
#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/lineage/impact.h"
#include "services/plans/edits.h"
#include "services/plans/foresee.h"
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
    bench.timeSync("First sync of every list", lists, 8, [&] { bench.restoreCache(); });
    Bench::reportPeakMemory();
    Bench::report("Cache", QString("%1 MB").arg(QFileInfo(bench.cachePath()).size() >> 20));
    bench.timeSync("Quick sync, nothing changed", lists + QStringList{"--quick"}, 8, [] {});

    Cache cache(bench.cachePath());
    Database& database = cache.database();
    Bench::report("Workbooks", QString::number(rowCount(database, stream("workbooks"))));
    for (const char* text : {"e", "rev", "revenue re"}) {
        bench.timeCall(QString("Search for '%1'").arg(text), [&] { quickSearch(database, text, 40); });
    }
    bench.timeCall("Sort all views by owner",
                   [&] { selectKeys(database, {.streams = streams({"views"}), .sort = "owner_name"}); });
}

void measureLineage(Bench& bench) {
    bench.keepCache();
    bench.timeSync("First lineage crawl", {"--only", "lineage"}, 2, [&] { bench.restoreCache(); });
    Bench::reportPeakMemory();
    Cache cache(bench.cachePath());
    Database& database = cache.database();
    QList<std::pair<qsizetype, qint64>> tables;
    database.each("SELECT n FROM lineage_rows WHERE kind = 'table'", {},
                  [&](const Row& row) { tables.emplace_back(0, row.number(0)); });
    for (auto& [size, table] : tables) {
        size = loadGraph(database, {table}, Direction::Down).nodes.size();
    }
    std::ranges::sort(tables);
    for (const auto& [title, index] :
         {std::pair("median", tables.size() / 2), std::pair("widest", tables.size() - 1)}) {
        const auto report = [&, table = tables.value(index).second] {
            return impactReport(database, {table}, Direction::Down);
        };
        bench.timeCall(QString("Impact of the %1 table, %2 rows").arg(title).arg(report().table.rows.size()), report);
    }
}

void measureAccess(Bench& bench) {
    bench.timeSyncOnce("First sync of permissions", {"--only", "permissions"}, 8);
    Cache cache(bench.cachePath());
    Database& database = cache.database();
    const QString book = database.value("SELECT id FROM workbooks_rows WHERE project_id NOT NULL").toString();
    const QString user = database.value("SELECT id FROM users_rows WHERE site_role = 'Explorer'").toString();
    bench.timeCall("One item against all users, with reasons", [&] { itemAccess(database, book, {"Read"}); });
    bench.timeCall("One user against all items, with reasons", [&] { reachReport(database, user, "Read", true); });
    const AccessModel model = loadItems(database);
    QStringList projects = model.tree().childrenOf({});
    projects.removeIf([&model](const QString& id) { return !model.tree().lockOver(id).isEmpty(); });
    const QString largest =
        std::ranges::max(projects, {}, [&model](const QString& id) { return model.within(id).size(); });
    const Plan lock = planEdits(database, {findRecord(database, {&stream("projects"), largest})},
                                {{"content_permissions", "LockedToProject"}});
    bench.timeCall(QString("Preview of locking a project of %1 items").arg(model.within(largest).size()),
                   [&] { foresee(database, lock); });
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
        measureLineage(bench);
        measureAccess(bench);
    } catch (const Error& error) {
        qCritical("%s", error.what());
        return 1;
    }
    return 0;
}
