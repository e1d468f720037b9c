#include "services/cache/builtinitems.h"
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

} // namespace

Task<FetchResult> fetchVisits(FetchContext context) {
    const QString source = co_await context.site->ask(adminInsightsSource, siteEventsName);
    if (source.isEmpty()) {
        co_return FetchResult{StreamState::Unavailable,
                              Tr::tr("Visits come from the data source Admin Insights/TS Events, which only Tableau "
                                     "Cloud has. It was not found.")};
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
        const auto stored = context.site->cache().write(
            [records = visits](Store& store) { store.putListed(records, Store::Shape::Whole); });
        co_await stored;
    }
    const auto pruned = context.site->cache().write([oldest](Store& store) {
        store.database().run("DELETE FROM visits_rows WHERE last_viewed_at < ?", {oldest.toString(Qt::ISODate)});
        store.touch(streamName(Kind::Visit));
    });
    co_await pruned;
    co_return FetchResult{.watermark = today.toString(Qt::ISODate)};
}

} // namespace tw
