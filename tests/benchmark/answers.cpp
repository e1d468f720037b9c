#include "services/access/model.h"
#include "services/access/reports.h"
#include "services/access/verdict.h"
#include "services/audit/audit.h"
#include "services/cache/cache.h"
#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/wholefile.h"
#include "services/lineage/impact.h"
#include "services/operations/content/edit.h"
#include "services/operations/preview/preview.h"
#include "tests/benchmark/measures.h"

#include <QFileInfo>

namespace tw::benchmark {

void measureLists(Bench& bench) {
    QStringList names{"group_users", "datasource_connections"};
    for (const Stream* each : syncedStreams()) {
        if (each->fetcher == Fetcher::List) {
            names << each->name;
        }
    }
    const QStringList lists{"--only", names.join(',')};
    bench.timeSync("First sync of every list", lists, 8, [&] { bench.restoreCache(); }, 1.1);
    Bench::report("Cache", QString("%1 MB").arg(QFileInfo(bench.cachePath()).size() >> 20));
    bench.timeSync("Quick sync, nothing changed", lists + QStringList{"--quick"}, 8, [] {});
}

void measureLineage(Bench& bench) {
    bench.keepCache();
    bench.timeSync("First lineage crawl", {"--only", "lineage"}, 2, [&] { bench.restoreCache(); }, 1.1);
    Cache cache(bench.cachePath());
    Database& database = cache.database();
    QList<std::pair<qsizetype, qint64>> tables;
    database.each("SELECT n FROM lineage_rows WHERE kind = 'table'", {},
                  [&](qint64 table) { tables.emplace_back(0, table); });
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
    bench.timeOnce("First sync of permissions", {"sync", "--only", "permissions"});
    Cache cache(bench.cachePath());
    Database& database = cache.database();
    const QString book = database.value("SELECT id FROM workbooks_rows WHERE project_id NOT NULL").toString();
    const QString user = database.value("SELECT id FROM users_rows WHERE site_role = 'Explorer'").toString();
    const AccessModel model = loadAccessModel(database);
    bench.timeCall("One item against all users", [&] {
        Explainer explainer(model, "Read");
        for (qsizetype index = 0; index < model.users.size(); ++index) {
            explainer.verdictOn(index, *model.find(book));
        }
    });
    bench.timeCall(
        "  as a report, as the window reads it",
        [&] { cache.read([&](Database& reader) { itemAccess(reader, book, {"Read"}); }).waitForFinished(); }, 30);
    bench.timeCall(QString("One user against all %1 items").arg(model.items.size()), [&] {
        Explainer explainer(model, "Read");
        for (const AccessModel::Item& item : model.items) {
            explainer.verdictOn(model.userIndex(user), item);
        }
    });
    bench.timeCall(
        "  as a report, as the window reads it",
        [&] { cache.read([&](Database& reader) { reachReport(reader, user, "Read", true); }).waitForFinished(); }, 150);
    QStringList projects = model.tree().childrenOf({});
    projects.removeIf([&model](const QString& id) { return !model.tree().lockOver(id).isEmpty(); });
    const QString largest =
        std::ranges::max(projects, {}, [&model](const QString& id) { return model.within(id).size(); });
    const Plan lock = planEdits(database, {findRecord(database, {Kind::Project, largest})},
                                {{field::contentPermissions, "LockedToProject"}});
    bench.timeCall(QString("Preview of locking a project of %1 items").arg(model.within(largest).size()),
                   [&] { previewPlan(database, lock); });
}

void measureAudits(Bench& bench) {
    bench.run({"sync"});
    Cache cache(bench.cachePath());
    bench.timeCall("All audits", [&cache] { runAudits(cache.database(), {}); }, 500);
}

void measureDrafts(Bench& bench) {
    bench.keepCache();
    const QString file = bench.folder() + "/items.csv";
    qsizetype owners = 0;
    {
        Cache cache(bench.cachePath());
        Database& database = cache.database();
        const QStringList users =
            database.texts("SELECT id FROM users_rows WHERE site_role != 'Unlicensed' AND email LIKE '%@%' LIMIT 2000");
        database.run("UPDATE workbooks_rows SET owner_id = json_extract(?, '$[' || (n % ?) || ']')",
                     {users, users.size()});
        owners = database.value("SELECT count(DISTINCT owner_id) FROM workbooks_rows").toLongLong();
        WholeFile items(file);
        items.write("kind,id\n" + database.texts("SELECT 'workbook,' || id FROM workbooks_rows").join('\n').toUtf8());
        items.commit();
    }
    const auto draft = [&bench, &file] {
        const QTemporaryDir folder;
        bench.run({"notice", file, "--subject", folder.path(), "--drafts", folder.path()});
    };
    bench.timeCall(QString("Drafts for %1 owners, as a command").arg(owners), draft, 3000);
    bench.restoreCache();
}

} // namespace tw::benchmark
