#include "services/cache/builtinitems.h"
#include "services/cache/owndownloads.h"
#include "services/core/text.h"
#include "services/domain/builtins.h"
#include "services/sync/fetchers.h"
#include "services/tableau/usage.h"

namespace tw {
namespace {

/// Admin Insights keeps at least this many.
constexpr int daysOfVisits = 90;
/// It is refreshed about daily, so a sync reads the last days again.
constexpr int daysReadAgain = 3;
/// So that a busy site's reply stays below the limit.
constexpr int daysPerQuery = 7;

void storeVisits(Store& store, const QList<Visit>& visits) {
    const QSet<QString> downloaded = downloadedItems(store.database());
    for (const Visit& visit : visits) {
        if (downloaded.contains(visit.itemId)
                ? isOwnDownload(store.database(), visit.itemId, visit.lastAt)
                : !downloaded.isEmpty() && isOwnExport(store.database(), visit.itemId, visit.userName, visit.lastAt)) {
            continue;
        }
        store.database().run(R"(
            INSERT INTO visits_rows (id, user_name, days, last_viewed_at) VALUES (?1, ?2, json_object(substr(?3, 1, 10), ?4), ?3)
            ON CONFLICT DO UPDATE SET days = json_patch(days, excluded.days), last_viewed_at = max(last_viewed_at, ?3))",
                             {visit.itemId, visit.userName, visit.lastAt, visit.views});
    }
}

void forgetVisitsBefore(Store& store, const QString& day) {
    store.database().run("DELETE FROM visits_rows WHERE last_viewed_at < ?", {day});
    store.database().run(R"(
        UPDATE visits_rows SET days = (SELECT json_group_object(key, value) FROM json_each(days) WHERE key >= ?1)
        WHERE EXISTS (SELECT 1 FROM json_each(days) WHERE key < ?1))",
                         {day});
}

} // namespace

Task<FetchResult> fetchVisits(FetchContext context) {
    const QString source = co_await context.site->ask(adminInsightsSource, siteEventsName);
    if (source.isEmpty()) {
        co_return FetchResult{StreamState::Unavailable,
                              Tr::tr("Visits come from the data source Admin Insights/TS Events, which was not found "
                                     "on this site. Only Tableau Cloud has it.")};
    }
    const QDate today = QDateTime::currentDateTimeUtc().date();
    const QDate oldest = today.addDays(-daysOfVisits);
    const QDate last =
        context.depth == Depth::Full ? QDate() : QDate::fromString(context.before.watermark, Qt::ISODate);
    for (QDate first = last.isValid() ? std::max(oldest, last.addDays(-daysReadAgain)) : oldest; first <= today;
         first = first.addDays(daysPerQuery)) {
        const auto [visits, error] = co_await attempt(
            readVisits(&context.site->session(), source, first, first.addDays(daysPerQuery), context.stop));
        if (error && (error->fault() == Fault::Refused || error->fault() == Fault::OverLimit)) {
            co_return FetchResult{StreamState::Unavailable,
                                  Tr::tr("Admin Insights/TS Events could not be read. %1").arg(error->message())};
        }
        if (error) {
            throw Error(*error);
        }
        const auto stored = context.site->cache().write([some = visits](Store& store) { storeVisits(store, some); });
        co_await stored;
    }
    const auto pruned = context.site->cache().write(
        [oldest](Store& store) { forgetVisitsBefore(store, oldest.toString(Qt::ISODate)); });
    co_await pruned;
    co_return FetchResult{.watermark = today.toString(Qt::ISODate)};
}

} // namespace tw
