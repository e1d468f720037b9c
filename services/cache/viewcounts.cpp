#include "services/cache/viewcounts.h"

#include "services/cache/owndownloads.h"
#include "services/cache/status.h"

namespace tw {
namespace {

bool lacksUsage(Database& database) {
    return statusOf(database, stream(Kind::Usage)).state == StreamState::Unavailable;
}

} // namespace

void keepViewCounts(Database& database) {
    const StreamStatus views = statusOf(database, stream(Kind::View));
    if (!lacksUsage(database) || views.state != StreamState::Complete) {
        return;
    }
    learnWhetherExportsCount(database);
    // Growth by exactly the number of our own exports is no use.
    database.run(R"(
        UPDATE view_counts SET views = now FROM (
            SELECT c.id AS exported, count(*) AS exports, (SELECT sum(total_view_count) FROM views_rows WHERE workbook_id = c.id) AS now
            FROM own_downloads d JOIN view_counts c ON c.id = d.item_id WHERE d.exported_by NOT NULL AND d.at >= c.read_at GROUP BY 1)
        WHERE id = exported AND now = views + exports AND ?)",
                 {countsOwnExports(database)});
    // A count that falls, as when a sheet is removed, can hide a visit too.
    database.run(R"(
        INSERT INTO view_counts SELECT workbook_id, sum(total_view_count), ?1, 0, ?1 FROM views_rows
        WHERE workbook_id NOT NULL GROUP BY 1 HAVING count(total_view_count) = count(*)
        ON CONFLICT DO UPDATE SET views = excluded.views, read_at = ?1, has_changed = has_changed OR views != excluded.views,
            same_since = iif(views = excluded.views, same_since, ?1))",
                 {views.syncedAt});
    database.run(
        "DELETE FROM view_counts WHERE id NOT IN (SELECT workbook_id FROM views_rows WHERE workbook_id NOT NULL)");
}

QHash<QString, ViewCountHistory> viewCountHistories(Database& database) {
    QHash<QString, ViewCountHistory> all;
    if (lacksUsage(database)) {
        database.each("SELECT id, same_since, has_changed, read_at FROM view_counts", {},
                      [&all](const QString& id, const QString& since, bool hasChanged, const QString& readAt) {
                          all[id] = {since, hasChanged, readAt};
                      });
    }
    return all;
}

} // namespace tw
