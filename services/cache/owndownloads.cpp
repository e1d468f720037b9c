#include "services/cache/owndownloads.h"

#include "services/core/text.h"

namespace tw {
namespace {

/// For the time that a download takes, and for clocks that differ.
constexpr int downloadMarginSeconds = 600;
/// Tableau's longest window of counts.
constexpr int daysOfDownloadsKept = 366;

const QString viewCountOfItem = "(SELECT sum(total_view_count) FROM views_rows WHERE workbook_id = ?1)";

QVariantList aroundTime(const QString& itemId, const QString& time) {
    const QDateTime moment = parseTime(time);
    return {itemId, isoTime(moment.addSecs(-downloadMarginSeconds)), isoTime(moment.addSecs(downloadMarginSeconds))};
}

/// One download or export, with what was known of the item's use just before it.
struct OwnUse {
    QString at;
    QString lastAccessedAt;
    std::optional<bool> wasNeverUsed;
    std::optional<qint64> hits;
    /// Nobody else has opened a view since. Unset if the views were not counted.
    std::optional<bool> isUnopenedSince;
};

/// The oldest first. The view count must have grown by nothing or, on a site that counts them, by exactly the number of
/// our exports.
QList<OwnUse> ownUsesOf(Database& database, const QString& itemId) {
    QList<OwnUse> uses;
    const bool areCounted = countsOwnExports(database);
    // The exports with one view count were all made before the sync that could have counted them.
    database.each("SELECT at, last_accessed_at, never_used, hits_total, " + viewCountOfItem +
                      " - view_count, count(exported_by) OVER (ORDER BY view_count DESC) FROM own_downloads WHERE "
                      "item_id = ?1 ORDER BY at",
                  {itemId},
                  [&](const QString& at, const QString& lastAccessedAt, std::optional<bool> wasNeverUsed,
                      std::optional<qint64> hits, std::optional<qint64> growth, qint64 exports) {
                      uses.append(
                          {at, lastAccessedAt, wasNeverUsed, hits,
                           growth ? std::optional(*growth == 0 || (areCounted && *growth == exports)) : std::nullopt});
                  });
    return uses;
}

/// If the last use coincides with one of ours, go back to the use before it, unless a view has been opened since.
void discountLastUse(Database& database, Record& usage) {
    const QVariantList around = aroundTime(usage.id(), usage[field::lastAccessedAt]);
    const QList<OwnUse> uses = ownUsesOf(database, usage.id());
    const auto ours = std::ranges::lower_bound(uses, around[1].toString(), {}, &OwnUse::at);
    if (ours == uses.end() || ours->at > around[2].toString() || ours->isUnopenedSince == false) {
        return;
    }
    const QString viewed =
        database
            .value(
                "SELECT max(s.last_viewed_at) FROM views_rows v JOIN visits_rows s USING (id) WHERE v.workbook_id = ?",
                {usage.id()})
            .toString();
    const QString last = std::max(ours->lastAccessedAt, viewed);
    usage.set(field::lastAccessedAt, orNull(last));
    usage.set(field::neverUsed, last.isEmpty() ? QVariant() : false);
    if (last.isEmpty() && ours->wasNeverUsed == true) {
        usage.set(field::neverUsed, true);
    }
}

/// Hits are taken off only if nobody has opened a view, since a server may not count our uses at all.
void discountHits(Database& database, Record& usage) {
    QStringList times;
    qint64 hitsBefore = 0;
    for (const OwnUse& use : ownUsesOf(database, usage.id())) {
        if (use.isUnopenedSince == true) {
            // Tableau gives no figures for an item that has had no hits.
            hitsBefore = times.isEmpty() ? use.hits.value_or(0) : hitsBefore;
            times.prepend(use.at);
        }
    }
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

void noteOwnDownload(Database& database, const QString& itemId, const QString& exportedBy) {
    database.run("DELETE FROM own_downloads WHERE item_id = ? AND at < ?",
                 {itemId, isoTime(QDateTime::currentDateTimeUtc().addDays(-daysOfDownloadsKept))});
    database.run("INSERT INTO own_downloads SELECT ?1, ?2, u.last_accessed_at, u.never_used, u.hits_total, " +
                     viewCountOfItem + ", ?3 FROM (SELECT 1) LEFT JOIN usage_rows u ON u.id = ?1",
                 {itemId, isoNow(), orNull(exportedBy)});
}

bool isOwnDownload(Database& database, const QString& itemId, const QString& time) {
    return !database
                .value("SELECT 1 FROM own_downloads WHERE item_id = ? AND at BETWEEN ? AND ? AND exported_by IS NULL",
                       aroundTime(itemId, time))
                .isNull();
}

bool isOwnExport(Database& database, const QString& viewId, const QString& userName, const QString& time) {
    return !database
                .value(
                    R"(SELECT 1 FROM views_rows v CROSS JOIN own_downloads d ON d.item_id = v.workbook_id CROSS JOIN users_rows u ON u.id = d.exported_by
                              WHERE v.id = ? AND d.at BETWEEN ? AND ? AND u.name = ?)",
                    aroundTime(viewId, time) << userName)
                .isNull();
}

bool countsOwnExports(Database& database) {
    return !database.value("SELECT 1 FROM marks WHERE name = 'counts exports'").isNull();
}

void learnWhetherExportsCount(Database& database, bool wasSeen) {
    const QString evidence = R"(
        SELECT sum(growth = exports) >= 3 AND 2 * sum(growth = exports) > count(*) FROM (
            SELECT count(*) AS exports, (SELECT sum(total_view_count) FROM views_rows WHERE workbook_id = item_id) - min(view_count) AS growth
            FROM own_downloads WHERE exported_by NOT NULL AND view_count NOT NULL GROUP BY item_id))";
    if (!countsOwnExports(database) && (wasSeen || database.value(evidence).toBool())) {
        database.run("INSERT INTO marks VALUES ('counts exports', ?)", {isoNow()});
    }
}

qint64 ownExportsSince(Database& database, const QString& workbookId, const QString& time) {
    if (!countsOwnExports(database)) {
        return 0;
    }
    return database
        .value("SELECT count(exported_by) FROM own_downloads WHERE item_id = ? AND at >= ?", {workbookId, time})
        .toLongLong();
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
