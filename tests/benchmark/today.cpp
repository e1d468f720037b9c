#include "services/cache/cache.h"
#include "services/core/text.h"
#include "services/today/agenda.h"
#include "tests/benchmark/measures.h"

namespace tw::benchmark {
namespace {

/// Each hour has 25 changes and one incident, all dismissed.
void addHistory(Database& database, int firstHour, int lastHour) {
    const QString hours = R"(WITH RECURSIVE h(i) AS (SELECT ?1 UNION ALL SELECT i + 1 FROM h WHERE i < ?2),
                             hours AS (SELECT i, strftime('%Y-%m-%dT%H:%M:%SZ', 'now', -i || ' hours') AS time FROM h) )";
    database.run(hours + R"(INSERT INTO changes_rows (kind, id, name, change, field, "before", "after", seen_at)
                            SELECT 'workbook', id, name, 'changed', 'description', i, i + 1, time FROM hours, (SELECT id, name FROM workbooks_rows LIMIT 25))",
                 {firstHour, lastHour});
    database.run(
        hours +
            R"(INSERT INTO concerns SELECT type || i, type, 'site', time, NULL, json_object('count', 25, 'last_at', time), time, 'never'
                            FROM hours, (SELECT 'changes' AS type UNION SELECT 'content_deleted'))",
        {firstHour, lastHour});
}

/// Thirty each of unlicensed users, opened workbooks, deleted workbooks and failing refreshes.
void addOpenRows(Database& database) {
    database.run(R"(
        INSERT INTO concerns SELECT type || id, type, kind, id, name, facts, ?, NULL FROM (
            SELECT * FROM (SELECT 'owner_unlicensed' AS type, 'user' AS kind, id, name, '{}' AS facts FROM users_rows WHERE site_role = 'Unlicensed' LIMIT 30)
            UNION ALL SELECT * FROM (SELECT 'opened_widely', 'workbook', id, name, json_object('is_everybody', json('true'), 'gained', json_object(id, json_array('Read')),
                'occasion', (SELECT id FROM groups_rows WHERE name = 'Leadership')) FROM workbooks_rows LIMIT 30)
            UNION ALL SELECT * FROM (SELECT 'content_deleted', 'workbook', 'gone ' || id, name, '{}' FROM workbooks_rows LIMIT 30)
            UNION ALL SELECT * FROM (SELECT DISTINCT 'refresh_failing', 'workbook', workbook_id, '', '{}' FROM extract_refresh_tasks_rows
                WHERE consecutive_failed_count > 0 AND workbook_id NOT NULL LIMIT 30)))",
                 {isoNow()});
}

} // namespace

void measureToday(Bench& bench) {
    constexpr int hoursInAYear = 8760;
    Cache cache(bench.cachePath());
    Database& database = cache.database();
    const double target = database.value("SELECT count(*) FROM workbooks_rows").toInt() > 10'000 ? 1000 : 200;
    const auto answer = [&cache] { cache.read([](Database& reader) { agendaOf(reader, {}); }).waitForFinished(); };
    addOpenRows(database);
    addHistory(database, 1, hoursInAYear);
    bench.timeCall(QString("Today, %1 rows, with a year of history").arg(agendaOf(database, {}).rows.size()), answer,
                   target);
    addHistory(database, hoursInAYear + 1, 3 * hoursInAYear);
    bench.timeCall("  with three years", answer, target);
}

} // namespace tw::benchmark
