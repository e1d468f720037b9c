#include "services/support/assumptions.h"

#include "services/core/text.h"
#include "services/tableau/rows.h"
#include "services/tableau/sidelists.h"
#include "services/tableau/sitecalls.h"

namespace tw {
namespace {

Remarks remarksOnCases(qsizetype cases, qsizetype against) {
    Remarks remarks{.hadNothingToTry = cases == 0};
    if (against > 0) {
        remarks.differences << Tr::tr("This is not true in %L1 of %L2 cases.").arg(against).arg(cases);
    }
    return remarks;
}

Task<QList<Record>> sampleOf(Session* session, Kind kind, std::stop_token stop) {
    const ListRequest list{.stream = &stream(kind), .stop = stop};
    const Reply reply = co_await session->send(firstPageCall(list, 200));
    co_return pageFrom(stream(kind), reply.body).records;
}

Task<Remarks> dailySchedulesHaveHours(Session* session, Kind kind, std::stop_token stop) {
    QList<Record> daily = co_await sampleOf(session, kind, stop);
    daily.removeIf([](const Record& each) {
        return each[field::frequency] != "Daily" || !each[field::scheduleId].isEmpty() ||
               each[field::startTime].isEmpty();
    });
    co_return remarksOnCases(daily.size(), std::ranges::count_if(daily, [](const Record& each) {
                                 return each[field::intervalHours].isEmpty();
                             }));
}

Task<Remarks> taskTypesAreKnown(Session* session, std::stop_token stop) {
    const QStringList known{"RefreshExtractTask", "FullRefresh", "IncrementExtractTask", "IncrementalRefresh"};
    const QList<Record> tasks = co_await sampleOf(session, Kind::ExtractRefreshTask, stop);
    co_return remarksOnCases(tasks.size(), std::ranges::count_if(tasks, [&known](const Record& task) {
                                 return !known.contains(task[field::type]);
                             }));
}

Task<Remarks> collectionsAreFoundByOwner(Session* session, std::stop_token stop) {
    const ListedRows all = co_await readSideList(session, Kind::Collection, stop);
    const Record sample = all.records.value(0);
    if (sample[field::ownerId].isEmpty()) {
        co_return remarksOnCases(0, 0);
    }
    const ListedRows own = co_await readCollections(session, sample[field::ownerId], stop);
    const auto isOfAnother = [&sample](const Record& each) { return each[field::ownerId] != sample[field::ownerId]; };
    co_return remarksOnCases(1, own.records.isEmpty() || std::ranges::any_of(own.records, isOfAnother) ? 1 : 0);
}

Task<Remarks> metricsNameTheirSource(Session* session, std::stop_token stop) {
    const ListedRows metrics = co_await readSideList(session, Kind::PulseMetric, stop);
    const QList<Record> some = metrics.records.mid(0, 3);
    qsizetype unfound = 0;
    for (const Record& metric : some) {
        const ItemRef source(Kind::Datasource, metric[field::datasourceId]);
        const Record found = co_await readItem(session, source, Priority::Interactive, stop);
        unfound += found.isNull() ? 1 : 0;
    }
    // A metric can outlive its data source.
    co_return remarksOnCases(some.size(), unfound == some.size() ? unfound : 0);
}

Task<Remarks> providersAreListed(Session* session, std::stop_token stop) {
    const auto [providers, error] = co_await attempt(readIdentityProviders(session, stop));
    if (error && error->status() / 100 != 4) {
        throw Error(*error);
    }
    co_return remarksOnCases(providers.size(), providers.keys(QString()).size());
}

} // namespace

QList<Assumption> unverifiedAssumptions() {
    const auto dailyHours = [](Kind kind) {
        return [kind](Session* session, const std::stop_token& stop) {
            return dailySchedulesHaveHours(session, kind, stop);
        };
    };
    return {{"a daily task is listed with its hours", dailyHours(Kind::ExtractRefreshTask)},
            {"a daily subscription is listed with its hours", dailyHours(Kind::Subscription)},
            {"a task is listed as full or incremental", taskTypesAreKnown},
            {"collections can be asked for by owner", collectionsAreFoundByOwner},
            {"a Pulse metric names its data source by LUID", metricsNameTheirSource},
            {"identity providers are listed with their ids", providersAreListed},
            {"an administrator is shown every Pulse metric"},
            {"a Pulse metric names its fields by name or by caption"},
            {"an administrator is shown private collections"},
            {"from API 3.25, a refresh that is asked to be incremental is so"},
            {"a task that is added to a schedule of Server is a full refresh"},
            {"a daily subscription with 24 hours is sent once a day"},
            {"a publish can ignore a login"},
            {"a new user gets the way to sign in that was sent"},
            {"the scopes of a connected app are enough for each write"}};
}

} // namespace tw
