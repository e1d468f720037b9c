#include "services/operations/preview/verification.h"

#include "services/baselines/takebaseline.h"
#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/lineage/impact.h"
#include "services/tableau/readers.h"

namespace tw {
namespace {

bool canAffectViews(const Step& step) {
    return step.willBeSent() && !step.item.id.isEmpty() && step.change->canChangeData();
}

struct AffectedWorkbooks {
    QMap<QString, Record> byId;
    QStringList doubts;
};

Task<> addWorkbook(Site* site, Record named, AffectedWorkbooks* affected) {
    const Record cached = co_await site->ask(findRecord, named.ref());
    affected->byId[named.id()] = cached.isNull() ? named : cached;
}

/// By the lineage of the last sync, which the workbooks' files can supply where the Metadata API is off.
QList<Record> cachedWorkbooksOn(Database& database, const QString& sourceId) {
    const QStringList ids =
        sheetsThatBreak(database, database.column<qint64>("SELECT n FROM lineage_rows WHERE luid = ?", {sourceId}))
            .keys();
    return selectRecords(database, queryOf(Kind::Workbook, {{{field::id}, Filter::Test::OneOf, ids}}));
}

Task<> addReaders(Site* site, Record source, AffectedWorkbooks* affected, std::stop_token stop) {
    const auto [downstream, error] = co_await attempt(readDownstreamOf(&site->session(), source.id(), stop));
    throwIfStopped(stop);
    bool mayLackSome = error || !downstream.doubt.isEmpty();
    for (const Record& reader : downstream.items) {
        mayLackSome = mayLackSome || (reader.kind() == Kind::Workbook && reader.id().isEmpty());
        if (reader.kind() == Kind::Workbook && !reader.id().isEmpty()) {
            co_await addWorkbook(site, reader, affected);
        }
    }
    if (mayLackSome) {
        const QList<Record> known = co_await site->ask(cachedWorkbooksOn, source.id());
        for (const Record& workbook : known) {
            affected->byId[workbook.id()] = workbook;
        }
        affected->doubts << source.name();
    }
}

} // namespace

bool canChangeNumbers(const Plan& plan) {
    return std::ranges::any_of(plan.steps, canAffectViews);
}

QString baselineNameOf(const Plan& plan) {
    return "Before the plan " + plan.id.left(8);
}

Task<Verification> beginVerification(Site* site, Plan plan, OnProgress onProgress, std::stop_token stop) {
    if (BaselineStore(site->cache().path()).has(baselineNameOf(plan))) {
        co_return Verification{baselineNameOf(plan)};
    }
    AffectedWorkbooks affected;
    QSet<QString> seen;
    for (const Step& step : std::as_const(plan.steps)) {
        const Record item(step.item, step.name);
        if (!canAffectViews(step) || seen.contains(item.id())) {
            continue;
        }
        seen << item.id();
        if (item.kind() == Kind::Workbook) {
            co_await addWorkbook(site, item, &affected);
        } else if (item.kind() == Kind::Datasource) {
            co_await addReaders(site, item, &affected, stop);
        } else {
            affected.doubts << item.name();
        }
    }
    Verification verification;
    if (!affected.doubts.isEmpty()) {
        verification.doubt = Tr::tr("Tableau cannot say which views depend on %1, so some may not have been checked.")
                                 .arg(someOf(affected.doubts, 5));
    }
    if (!affected.byId.isEmpty()) {
        verification.baseline = baselineNameOf(plan);
        const BaselineWish wish{verification.baseline, affected.byId.values()};
        co_await takeBaseline(site, wish, onProgress, stop);
    }
    co_return verification;
}

Task<BaselineComparison> endVerification(Site* site, Verification verification, OnProgress onProgress,
                                         std::stop_token stop) {
    const BaselineStore store(site->cache().path());
    const CompareWish wish{.baseline = store.named(verification.baseline), .changedAt = isoNow()};
    const BaselineComparison comparison = co_await compareBaseline(site, wish, onProgress, stop);
    if (comparison.changedViews().isEmpty() && !comparison.hasUnproven()) {
        store.remove(verification.baseline);
    }
    co_return comparison;
}

} // namespace tw
