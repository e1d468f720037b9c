#include "services/cache/owndownloads.h"

#include "services/core/text.h"

namespace tw {
namespace {

/// For the time that a download takes, and for clocks that differ.
constexpr int downloadMarginSeconds = 600;
/// Tableau's longest window of counts.
constexpr int daysOfDownloadsKept = 366;

const QString viewCountOfItem = "(SELECT sum(total_view_count) FROM views_rows WHERE workbook_id = ?1)";
const QString ownDownloadAt = "FROM own_downloads WHERE item_id = ?1 AND at BETWEEN ?2 AND ?3";

QVariantList aroundTime(const QString& itemId, const QString& time) {
    const QDateTime moment = parseTime(time);
    return {itemId, isoTime(moment.addSecs(-downloadMarginSeconds)), isoTime(moment.addSecs(downloadMarginSeconds))};
}

/// If the last use coincides with one of our downloads, go back to the use before it, unless a view has been opened
/// since.
void discountLastUse(Database& database, Record& usage) {
    database.each(
        "SELECT last_accessed_at, never_used, (SELECT max(s.last_viewed_at) FROM views_rows v JOIN visits_rows s USING "
        "(id) WHERE v.workbook_id = ?1), coalesce(view_count = " +
            viewCountOfItem + ", 1) " + ownDownloadAt + " ORDER BY at LIMIT 1",
        aroundTime(usage.id(), usage[field::lastAccessedAt]),
        [&usage](const QString& before, std::optional<bool> wasNeverUsed, const QString& viewed, bool viewsStand) {
            if (!viewsStand) {
                return;
            }
            const QString last = std::max(before, viewed);
            usage.set(field::lastAccessedAt, orNull(last));
            usage.set(field::neverUsed, last.isEmpty() ? QVariant() : false);
            if (last.isEmpty() && wasNeverUsed == true) {
                usage.set(field::neverUsed, true);
            }
        });
}

/// Hits are taken off only if the views have had none, since a server may not count downloads at all.
void discountHits(Database& database, Record& usage) {
    QStringList times;
    qint64 hitsBefore = 0;
    database.each(
        "SELECT at, hits_total FROM own_downloads WHERE item_id = ?1 AND hits_total NOT NULL AND view_count = " +
            viewCountOfItem + " ORDER BY at DESC",
        {usage.id()}, [&](const QString& at, qint64 hits) {
            times << at;
            hitsBefore = hits;
        });
    const qint64 added = usage[field::hitsTotal].value_or(0) - hitsBefore;
    if (added <= 0 || added > times.size()) {
        return;
    }
    times.resize(added);
    for (const int days : {14, 30, 90, 365}) {
        const QString key = QString("hits_%1_days").arg(days);
        const QString since = isoTime(QDateTime::currentDateTimeUtc().addDays(-days));
        const qint64 ours = std::ranges::count_if(times, [&since](const QString& at) { return at >= since; });
        usage.set(key, std::max<qint64>(0, usage.value(key).toLongLong() - ours));
    }
    usage.set(field::hitsTotal, hitsBefore);
    usage.set(field::neverUsed, hitsBefore == 0);
}

} // namespace

void noteOwnDownload(Database& database, const QString& itemId) {
    database.run("DELETE FROM own_downloads WHERE item_id = ? AND at < ?",
                 {itemId, isoTime(QDateTime::currentDateTimeUtc().addDays(-daysOfDownloadsKept))});
    database.run("INSERT INTO own_downloads SELECT ?1, ?2, u.last_accessed_at, u.never_used, u.hits_total, " +
                     viewCountOfItem + " FROM (SELECT 1) LEFT JOIN usage_rows u ON u.id = ?1",
                 {itemId, isoNow()});
}

bool isOwnDownload(Database& database, const QString& itemId, const QString& time) {
    return !database.value("SELECT 1 " + ownDownloadAt, aroundTime(itemId, time)).isNull();
}

QSet<QString> downloadedItems(Database& database) {
    const QStringList ids = database.texts("SELECT DISTINCT item_id FROM own_downloads");
    return {ids.begin(), ids.end()};
}

Record withoutOwnDownloads(Database& database, Record usage) {
    if (!usage[field::lastAccessedAt].isEmpty()) {
        discountLastUse(database, usage);
    } else if (usage[field::hitsTotal]) {
        discountHits(database, usage);
    }
    return usage;
}

} // namespace tw
