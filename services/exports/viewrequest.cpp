#include "services/exports/viewrequest.h"

#include "services/cache/owndownloads.h"
#include "services/core/text.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

constexpr std::chrono::minutes renderTimeout{5};

/// Notes the export and returns nothing or, if the budget is spent, returns when it allows another.
QDateTime claimExport(Store& store, const QString& workbookId, const QString& userId, bool hasBudget) {
    const QString oldest =
        store.database()
            .value("SELECT at FROM own_downloads WHERE exported_by = ? AND at > ? ORDER BY at DESC LIMIT 1 OFFSET ?",
                   {userId, isoTime(QDateTime::currentDateTimeUtc().addSecs(-3600)), cloudExportsPerHour - 1})
            .toString();
    if (hasBudget && !oldest.isEmpty()) {
        return parseTime(oldest).addSecs(3601);
    }
    noteOwnDownload(store.database(), workbookId.isNull() ? "" : workbookId, userId);
    return {};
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

Task<> takeTurnToExport(Site* site, Record view, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    for (bool hasBudget = true;;) {
        const auto claiming =
            site->cache().write([hasBudget, workbookId = view[field::workbookId], userId = signIn.userId](
                                    Store& store) { return claimExport(store, workbookId, userId, hasBudget); });
        const QDateTime next = co_await claiming;
        if (!next.isValid()) {
            co_return;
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

} // namespace tw
