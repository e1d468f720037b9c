#include "services/baselines/takebaseline.h"

#include "services/core/text.h"
#include "services/exports/viewexport.h"

namespace tw {
namespace {

Task<> takeView(Site* site, ViewExport what, QString prefix, ViewBaseline::View* kept, std::function<void()> onEnd,
                std::stop_token stop) {
    const Record& view = what.view;
    *kept = {view.id(), view[field::workbookId], view.name(), view[field::path]};
    const auto [data, error] = co_await attempt(spoolViewData(site, what, prefix, stop));
    if (error) {
        requireBatchCanGoOn(*error);
        kept->failure = error->message();
    }
    kept->hasAllSheets = data.hasAllSheets;
    kept->mayLackSheets = !data.hasAllSheets && !oneSheetNote(view).isEmpty();
    QStringList problems;
    bool isFiltered = false;
    for (const SheetData& sheet : data.sheets) {
        kept->sheets.append({sheet.name, QFileInfo(sheet.path).fileName(), sheet.rowCount, sheet.failure});
        problems << sheet.failure << sheet.ignoredFilter;
        isFiltered = isFiltered || (sheet.rowCount > 0 && sheet.ignoredFilter.isEmpty());
    }
    // A filter need not apply to every sheet of a dashboard.
    kept->failure = isFiltered || error ? kept->failure : joinSentences(problems);
    onEnd();
}

Report reportOfBaseline(const ViewBaseline& baseline) {
    Report report{{Columns()
                       .item()
                       .name()
                       .state("status", Tr::tr("Status"))
                       .number("row_count", Tr::tr("Rows"))
                       .text("detail", Tr::tr("Detail"))},
                  {"status", "name", "row_count", "detail"}};
    int taken = 0;
    for (const ViewBaseline::View& view : baseline.views) {
        const bool hasFailed = !view.failure.isEmpty();
        QStringList details{
            view.failure,
            hasFailed || view.rows() > 0 ? QString() : Tr::tr("Tableau sent no rows, so this view can prove nothing."),
            view.mayLackSheets && !hasFailed ? Tr::tr("Only one sheet of this dashboard was seen.") : QString()};
        for (const ViewBaseline::Sheet& sheet : view.sheets) {
            details << (hasFailed || sheet.failure.isEmpty()
                            ? QString()
                            : Tr::tr("%1: %2").arg(inQuotes(sheet.name), sheet.failure));
        }
        taken += !hasFailed && view.rows() > 0 ? 1 : 0;
        report.table.rows.append({"view", view.id, view.path.isEmpty() ? view.name : view.path,
                                  hasFailed ? "failed" : (view.rows() > 0 ? "taken" : "empty"),
                                  hasFailed ? QVariant() : view.rows(), orNull(joinSentences(details))});
    }
    const int others = int(baseline.views.size()) - taken;
    report.summary =
        joinSentences({Tr::tr("The baseline %1 holds the data of %Ln view(s), as %2 sees it.", nullptr, taken)
                           .arg(inQuotes(baseline.name), baseline.takenBy),
                       others > 0 ? Tr::tr("%Ln view(s) was(were) empty or failed.", nullptr, others) : QString()});
    report.incomplete = others > 0;
    return report;
}

} // namespace

QString describeSite(const Connection& connection) {
    return Tr::tr("%1 on %2")
        .arg(connection.site.isEmpty() ? Tr::tr("the default site") : inQuotes(connection.site),
             connection.server.host());
}

Task<Report> takeBaseline(Site* site, BaselineWish wish, OnProgress onProgress, std::stop_token stop) {
    const BaselineStore store(site->cache().path());
    ViewBaseline baseline{
        .name = wish.name.trimmed(), .site = describeSite(site->connection()), .filters = wish.filters};
    if (baseline.name.isEmpty() || (store.has(baseline.name) && !wish.replaces)) {
        throw Error(Fault::BadInput, baseline.name.isEmpty()
                                         ? Tr::tr("Give the baseline a name.")
                                         : Tr::tr("There is already a baseline named %1. Choose another name, or "
                                                  "remove that one. On the command line, --replace takes it again.")
                                               .arg(inQuotes(baseline.name)));
    }
    const QList<Record> views = co_await readViewsAmong(site, wish.items, stop);
    if (views.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("These items have no views that you may see, so no baseline was taken."));
    }
    baseline.takenBy = co_await site->signedInName(stop);
    baseline.views.resize(views.size());
    const std::shared_ptr<QTemporaryDir> scratch = store.makeScratch();
    qint64 ended = 0;
    const std::function<void()> onEnd = [&] { onProgress(++ended, views.size()); };
    auto reading = forEachIndex(views.size(), filesAtOnce, [&](qsizetype index) {
        return takeView(site, {.view = views[index], .filters = wish.filters, .maxAge = 1, .allSheets = true},
                        scratch->filePath(QString::number(index) + '-'), &baseline.views[index], onEnd, stop);
    });
    co_await reading;
    baseline.takenAt = isoNow();
    Report report = reportOfBaseline(baseline);
    if (store.has(baseline.name) &&
        (!wish.replaces || std::ranges::none_of(baseline.views, [](const ViewBaseline::View& view) {
            return view.failure.isEmpty() && view.rows() > 0;
        }))) {
        report.summary = wish.replaces
                             ? Tr::tr("Every view was empty or failed, so the earlier baseline was kept.")
                             : Tr::tr("A baseline of this name has been taken meanwhile, so this one was not kept.");
        report.incomplete = true;
    } else {
        store.keep(baseline, *scratch);
    }
    co_return report;
}

} // namespace tw
