#include "services/exports/viewrequest.h"

#include "services/cache/owndownloads.h"
#include "services/core/text.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

constexpr std::chrono::minutes renderTimeout{5};

struct ExportClaim {
    /// If the budget is spent: when it allows another export.
    QDateTime next;
    bool testsCounting = false;
};

/// Notes the export, unless the budget is spent.
ExportClaim claimExport(Store& store, const QString& workbookId, const QString& userId, bool hasBudget) {
    Database& database = store.database();
    const QString anHourAgo = isoTime(QDateTime::currentDateTimeUtc().addSecs(-3600));
    const QStringList times =
        database.texts("SELECT at FROM own_downloads WHERE exported_by = ? AND at > ? ORDER BY at DESC LIMIT ?",
                       {userId, anHourAgo, cloudExportsPerHour});
    if (hasBudget && times.size() == cloudExportsPerHour) {
        return {parseTime(times.last()).addSecs(3601)};
    }
    noteOwnDownload(database, workbookId.isNull() ? "" : workbookId, userId);
    return {.testsCounting = times.isEmpty() && !countsOwnExports(database)};
}

/// Nothing if Tableau does not say.
Task<std::optional<qint64>> readCountOf(Site* site, Record view, std::stop_token stop) {
    const ListRequest request{
        .stream = &stream(Kind::View), .parent = ItemRef(Kind::Workbook, view[field::workbookId]), .stop = stop};
    const auto [views, error] = co_await attempt(readList(&site->session(), request));
    throwIfStopped(stop);
    const auto found = std::ranges::find(views, view.id(), &Record::id);
    co_return found == views.end() ? std::nullopt : (*found)[field::totalViewCount];
}

} // namespace

void ViewFilter::code(Codec& codec) {
    codec("field", field);
    codec("value", value);
}

Request requestFor(const ViewExport& what) {
    const QStringList endings{what.allSheets ? "/allData" : "/data", "/pdf", "/image", "/crosstab/excel"};
    Request request{.path = itemPath(what.view.ref()) + endings[what.isData() ? 0 : int(what.format)],
                    .tries = 3,
                    .timeout = renderTimeout};
    if (what.format == ViewFormat::Png) {
        request.query.emplace_back("resolution", "high");
    }
    if (what.maxAge) {
        request.query.emplace_back("maxAge", QString::number(*what.maxAge));
    }
    QMap<QString, QStringList> values;
    for (const ViewFilter& filter : what.filters) {
        values[filter.field] << QString(filter.value).replace(',', "\\,");
    }
    for (const auto& [field, alternatives] : values.asKeyValueRange()) {
        request.query.emplace_back("vf_" + field, alternatives.join(','));
    }
    return request;
}

Task<ExportTurn> takeTurnToExport(Site* site, Record view, std::stop_token stop) {
    if (view.kind() == Kind::Workbook) {
        throw Error(Fault::Refused, Tr::tr("The workbook %1 is no longer on the site.").arg(inQuotes(view.name())));
    }
    const SignIn signIn = co_await site->open(stop);
    for (bool hasBudget = true;;) {
        const auto claiming =
            site->cache().write([hasBudget, workbookId = view[field::workbookId], userId = signIn.userId](
                                    Store& store) { return claimExport(store, workbookId, userId, hasBudget); });
        const auto [next, testsCounting] = co_await claiming;
        if (!next.isValid()) {
            ExportTurn turn{view, signIn.userId};
            if (testsCounting) {
                turn.countBefore = co_await readCountOf(site, view, stop);
            }
            co_return turn;
        }
        hasBudget = co_await site->session().deployment(stop) == Deployment::Cloud;
        if (hasBudget) {
            emit site->progress().changed(Tr::tr("Tableau Cloud allows %1 exports an hour. Continuing at %2.")
                                              .arg(cloudExportsPerHour)
                                              .arg(next.toLocalTime().toString("HH:mm")));
            co_await sleepFor(Milliseconds(std::max<qint64>(QDateTime::currentDateTimeUtc().msecsTo(next), 100)), stop);
        }
    }
}

Task<> endTurn(Site* site, ExportTurn turn, int answers, std::stop_token stop) {
    bool isCounted = false;
    if (turn.countBefore) {
        const std::optional<qint64> after = co_await readCountOf(site, turn.view, stop);
        isCounted = after > turn.countBefore;
    }
    if (isCounted || answers > 1) {
        const auto noted = site->cache().write([turn, answers, isCounted](Store& store) {
            for (int answer = 1; answer < answers; ++answer) {
                claimExport(store, turn.view[field::workbookId], turn.userId, false);
            }
            learnWhetherExportsCount(store.database(), isCounted);
        });
        co_await noted;
    }
}

} // namespace tw
