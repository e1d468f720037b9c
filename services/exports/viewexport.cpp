#include "services/exports/viewexport.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/sync/freshen.h"
#include "services/tableau/listing.h"
#include "services/transfer/filesink.h"

namespace tw {
namespace {

QStringList notesOn(const ViewExport& what, const SheetData& sheet) {
    if (sheet.rowCount > 0 || sheet.truncated) {
        return {};
    }
    return {
        what.filters.isEmpty()
            ? Tr::tr("Tableau sent no rows for this view.")
            : Tr::tr("Tableau sent no rows. This happens when a filter value matches nothing, so check its spelling.")};
}

Task<> readViewsOf(Site* site, Record workbook, QList<Record>* into, std::stop_token stop) {
    const ListRequest request{.stream = &stream(Kind::View), .parent = workbook.ref(), .stop = stop};
    const auto [views, error] = co_await attempt(readList(&site->session(), request));
    if (error && !error->isGone()) {
        throw Error(*error);
    }
    *into << (error ? QList{workbook} : QList<Record>());
    for (const Record& listed : views) {
        const Record cached = co_await site->ask(findRecord, listed.ref());
        Record view = cached.isNull() ? listed : completed(listed, cached);
        view.set(field::workbookName, workbook.name());
        view.set(field::path, workbook[field::path] + '/' + view.name());
        *into << view;
    }
}

} // namespace

SavedFile keepSheet(const ViewExport& what, const ViewData& data, const SheetData& sheet) {
    if (!sheet.failure.isEmpty() || !sheet.ignoredFilter.isEmpty()) {
        return {.failure = joinSentences({sheet.failure, sheet.ignoredFilter}), .sheet = sheet.name};
    }
    sheet.file->commit();
    const QStringList notes = notesOn(what, sheet);
    return {.path = sheet.path,
            .rowCount = sheet.rowCount,
            .truncated = sheet.truncated,
            .notes = joinSentences(QStringList{data.hasAllSheets ? QString() : oneSheetNote(what.view)} + notes),
            .warnings = notes,
            .sheet = sheet.name};
}

Task<ViewData> checkFiltersOnData(Site* site, ViewExport what, SheetTarget target, std::stop_token stop) {
    // The picture of a dashboard shows all its sheets.
    what.allSheets = true;
    const auto [data, error] = co_await attempt(readViewData(site, what, target, stop));
    if (error) {
        throw error->withMessage(
            Tr::tr(
                "The filters could not be checked against the view's data, so nothing was saved. %1 To skip the check, "
                "untick “Save nothing if Tableau ignores a filter”. On the command line, use --unchecked-filters.")
                .arg(error->message()));
    }
    const bool isAnyFiltered = std::ranges::any_of(
        data.sheets, [](const SheetData& sheet) { return sheet.rowCount > 0 && sheet.ignoredFilter.isEmpty(); });
    for (const SheetData& sheet : data.sheets) {
        // A sheet without the field, such as a button, need not react to the filter.
        const bool showsOthers =
            std::ranges::count(sheet.filters, FilterWatch::Verdict::Ignored, &FilterWatch::verdict) > 0;
        if (!sheet.ignoredFilter.isEmpty() && (showsOthers || !isAnyFiltered)) {
            throw Error(Fault::Refused, sheet.ignoredFilter);
        }
        if (!sheet.failure.isEmpty() && !isAnyFiltered) {
            throw Error(
                Fault::Refused,
                joinSentences({Tr::tr("The filters could not be checked, so nothing was saved."), sheet.failure}));
        }
    }
    co_return data;
}

Task<SavedFile> savePictureOfView(Site* site, ViewExport what, QString path, std::stop_token stop) {
    Request request = requestFor(what);
    request.stop = stop;
    const PathChooser checked = [path, format = what.format](const QByteArray& head) {
        if (!head.startsWith(QByteArrayList{"", "%PDF", "\x89PNG", "PK"}[int(format)])) {
            throw Error(
                Fault::Malformed,
                Tr::tr("Tableau's reply is not a valid %1 file. A proxy or gateway may be in the way; try again.")
                    .arg(viewFormatSuffixes[int(format)].toUpper()));
        }
        return path;
    };
    const ExportTurn turn = co_await takeTurnToExport(site, what.view, stop);
    co_await saveReply(&site->session(), request, checked);
    co_await endTurn(site, turn, 1, stop);
    co_return SavedFile{path};
}

Task<SavedFile> exportView(Site* site, ViewExport what, QString path, std::stop_token stop) {
    SheetTarget target;
    if (!what.isData()) {
        if (what.checksFilters && !what.filters.isEmpty()) {
            co_await checkFiltersOnData(site, what, target, stop);
        }
        co_return co_await savePictureOfView(site, what, path, stop);
    }
    target.pathOf = [path](qsizetype, const QString&) { return path; };
    const ViewData data = co_await readViewData(site, what, target, stop);
    const SavedFile saved = keepSheet(what, data, data.sheets.first());
    if (!saved.failure.isEmpty()) {
        throw Error(Fault::Refused, saved.failure);
    }
    co_return saved;
}

Task<QList<Record>> readViewsAmong(Site* site, QList<Record> items, std::stop_token stop) {
    QList<Record> views;
    QList<Record> workbooks;
    for (const Record& item : std::as_const(items)) {
        (item.kind() == Kind::View ? views : workbooks) << item;
    }
    auto reading = forEachIndex(workbooks.size(), site->connection().parallel,
                                [&](qsizetype index) { return readViewsOf(site, workbooks.at(index), &views, stop); });
    if (const std::optional<Error> error = co_await attempt(std::move(reading))) {
        Freshened::failure(*error).require(
            Tr::tr("The workbooks' views could therefore not be listed, and nothing was saved."));
    }
    std::ranges::sort(views, {}, [](const Record& view) { return std::pair(folded(view[field::path]), view.id()); });
    views.erase(std::ranges::unique(views, {}, &Record::id).begin(), views.end());
    co_return views;
}

Task<ViewPreview> previewViews(Site* site, ViewExport what, QList<Record> views, qsizetype rows, std::stop_token stop) {
    constexpr qint64 rowsRead = 20'000;
    constexpr qsizetype valuesKept = 200;
    ViewPreview preview;
    what.maxRows = std::min(what.maxRows.value_or(rowsRead), rowsRead);
    what.checksFilters = what.allSheets = false;
    for (const Record& view : std::as_const(views)) {
        what.view = view;
        const bool isFirst = view.id() == views.first().id();
        const SheetTarget target{.onRow = [&](const SheetData& sheet, const QStringList& cells) {
            if (isFirst && sheet.rowCount <= rows) {
                preview.table.rows.resize(sheet.rowCount - 1);
                preview.table.rows << QVariantList(cells.begin(), cells.end());
            }
            for (qsizetype column = 0; column < cells.size(); ++column) {
                if (QStringList& values = preview.values[sheet.header[column]];
                    values.size() < valuesKept && !values.contains(cells[column])) {
                    values << cells[column];
                }
            }
        }};
        const ViewData data = co_await readViewData(site, what, target, stop);
        if (const SheetData& sheet = data.sheets.first(); isFirst) {
            preview.table.columns = sheet.header;
            preview.table.truncated = sheet.truncated || sheet.rowCount > rows;
            preview.notes = notesOn(what, sheet);
            for (const FilterWatch& filter : sheet.filters) {
                if (filter.verdict() != FilterWatch::Verdict::Applied && sheet.rowCount > 0) {
                    preview.notes << Tr::tr("These rows do not confirm that the filter on %1 was applied.")
                                         .arg(inQuotes(filter.field()));
                }
            }
        }
    }
    co_return preview;
}

} // namespace tw
