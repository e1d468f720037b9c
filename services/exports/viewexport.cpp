#include "services/exports/viewexport.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/exports/datasink.h"
#include "services/exports/filterwatch.h"
#include "services/formats/csv.h"
#include "services/sync/freshen.h"
#include "services/tableau/listing.h"
#include "services/transfer/filesink.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr std::chrono::minutes renderTimeout{5};

Request requestFor(const ViewExport& what) {
    const QStringList endings{"/data", "/pdf", "/image", "/crosstab/excel"};
    Request request{
        .path = itemPath(what.view.ref()) + endings[int(what.format)], .tries = 3, .timeout = renderTimeout};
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

QStringList notesOn(const ViewExport& what, const ViewData& data) {
    if (data.rowCount > 0 || data.truncated) {
        return {};
    }
    return {
        what.filters.isEmpty()
            ? Tr::tr("Tableau sent no rows for this view.")
            : Tr::tr("Tableau sent no rows. This happens when a filter value matches nothing, so check its spelling.")};
}

/// One reading of a view's data.
struct Fetched {
    ViewData data;
    size_t digest = 0;
    bool endsInLineBreak = true;
    QList<FilterWatch> filters;
    /// Written, and not yet in its place.
    std::shared_ptr<WholeFile> file;

    bool hasRowsOf(const Fetched& other) const {
        return data.rowCount == other.data.rowCount && data.truncated == other.data.truncated && digest == other.digest;
    }
};

enum class RowsGo { Nowhere, ToMemory, ToFile };

Task<Fetched> fetchData(Session* session, ViewExport what, RowsGo rowsGo, QString path, std::stop_token stop) {
    what.format = ViewFormat::Csv;
    Fetched fetched;
    QList<QStringList> rows;
    const auto restart = [&] {
        rows.clear();
        fetched = {};
        for (const ViewFilter& filter : std::as_const(what.filters)) {
            if (std::ranges::count(fetched.filters, filter.field, &FilterWatch::field) == 0) {
                fetched.filters.emplace_back(filter.field, what.filters);
            }
        }
        if (rowsGo == RowsGo::ToFile) {
            fetched.file = std::make_shared<WholeFile>(path);
            fetched.file->write(what.raw ? "" : utf8Mark);
        }
    };
    const auto takeRow = [&](const QStringList& cells, const QByteArray& bytes) {
        std::ranges::for_each(fetched.filters, [&cells](FilterWatch& filter) { filter.take(cells); });
        if (rowsGo == RowsGo::ToFile) {
            fetched.file->write(what.raw ? bytes : csvLine(cells));
        } else if (rowsGo == RowsGo::ToMemory) {
            rows << cells;
        }
    };
    const auto sink = std::make_shared<DataSink>(what, restart, takeRow);
    Request request = requestFor(what);
    request.sink = sink;
    request.stop = stop;
    co_await session->send(request);
    if (const QByteArray rest = sink->finish(); fetched.file && what.raw) {
        fetched.file->write(rest);
    }
    fetched.data = sink->data();
    fetched.data.rows = rows.mid(1);
    fetched.data.notes = notesOn(what, fetched.data);
    fetched.digest = sink->digest();
    fetched.endsInLineBreak = sink->endsInLineBreak();
    co_return fetched;
}

/// Throws if Tableau has ignored one of the filters that the data was fetched with.
Task<> requireFiltersApplied(Session* session, ViewExport what, Fetched filtered, std::stop_token stop) {
    using Verdict = FilterWatch::Verdict;
    what.onProgress = {};
    what.maxRows.reset();
    const auto isUnseen = [](const FilterWatch& filter) { return filter.verdict() == Verdict::Unseen; };
    if (filtered.data.truncated && std::ranges::any_of(filtered.filters, isUnseen)) {
        filtered = co_await fetchData(session, what, RowsGo::Nowhere, QString(), stop);
    }
    for (const FilterWatch& filter : std::as_const(filtered.filters)) {
        bool isIgnored = filter.verdict() == Verdict::Ignored;
        if (isUnseen(filter) && filtered.data.rowCount > 0) {
            ViewExport without = what;
            without.filters.removeIf([&filter](const ViewFilter& each) { return each.field == filter.field(); });
            // One row more shows that they differ.
            without.maxRows = filtered.data.rowCount;
            const Fetched unfiltered = co_await fetchData(session, without, RowsGo::Nowhere, QString(), stop);
            isIgnored = unfiltered.hasRowsOf(filtered);
        }
        if (isIgnored) {
            throw Error(Fault::Refused, filter.complaint());
        }
    }
}

/// For an image, PDF or spreadsheet, from which it cannot be told whether the filters applied.
Task<> checkFiltersOnData(Session* session, ViewExport what, std::stop_token stop) {
    const auto [fetched, error] = co_await attempt(fetchData(session, what, RowsGo::Nowhere, QString(), stop));
    if (error) {
        throw error->withMessage(
            Tr::tr(
                "The filters could not be checked against the view's data, so nothing was saved. %1 To skip the check, "
                "untick “Save nothing if Tableau ignores a filter”. On the command line, use --unchecked-filters.")
                .arg(error->message()));
    }
    co_await requireFiltersApplied(session, what, fetched, stop);
}

Task<> readViewsOf(Site* site, Record workbook, QList<Record>* into, std::stop_token stop) {
    const ListRequest request{.stream = &stream(Kind::View), .parent = workbook.ref(), .stop = stop};
    const QList<Record> views = co_await readList(&site->session(), request);
    for (const Record& listed : views) {
        const Record cached = co_await site->ask(findRecord, listed.ref());
        Record view = cached.isNull() ? listed : completed(listed, cached);
        view.set(field::workbookName, workbook.name());
        view.set(field::path, workbook[field::path] + '/' + view.name());
        *into << view;
    }
}

} // namespace

Task<ViewData> exportViewData(Session* session, ViewExport what, QString path, std::stop_token stop) {
    const Fetched fetched = co_await fetchData(session, what, RowsGo::ToFile, path, stop);
    if (!fetched.endsInLineBreak) {
        // A reply is unlikely to be cut off at the same byte twice.
        const Fetched again = co_await fetchData(session, what, RowsGo::Nowhere, QString(), stop);
        const bool isOneSentence = fetched.data.rowCount == 0 && fetched.data.header.size() == 1;
        if (again.endsInLineBreak || again.data.rowCount != fetched.data.rowCount || isOneSentence) {
            throw Error(Fault::Malformed, Tr::tr("The reply ends in the middle of a row, so it was cut short or is not "
                                                 "the view's data. Try again."));
        }
    }
    if (what.checksFilters) {
        co_await requireFiltersApplied(session, what, fetched, stop);
    }
    fetched.file->commit();
    co_return fetched.data;
}

Task<SavedFile> exportView(Session* session, ViewExport what, QString path, std::stop_token stop) {
    if (what.format == ViewFormat::Csv) {
        const ViewData data = co_await exportViewData(session, what, path, stop);
        co_return SavedFile{path, data.rowCount, data.truncated,
                            joinSentences(QStringList{oneSheetNote(what.view)} + data.notes), data.notes};
    }
    if (what.checksFilters && !what.filters.isEmpty()) {
        co_await checkFiltersOnData(session, what, stop);
    }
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
    co_await saveReply(session, request, checked);
    co_return SavedFile{path};
}

Task<Report> exportViews(Session* session, ViewExport what, QList<Record> views, QString folder, OnProgress onProgress,
                         std::stop_token stop) {
    const auto save = [=, paths = std::make_shared<FreshPaths>()](const Record& view) mutable {
        what.view = view;
        return exportView(session, what,
                          paths->in(folder, view[field::workbookName].left(32) + " - " + view.name(),
                                    viewFormatSuffixes[int(what.format)]),
                          stop);
    };
    return saveEach(views, save, onProgress);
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

Task<ViewData> previewViewData(Session* session, ViewExport what, std::stop_token stop) {
    Fetched fetched = co_await fetchData(session, what, RowsGo::ToMemory, QString(), stop);
    for (const FilterWatch& filter : std::as_const(fetched.filters)) {
        if (filter.verdict() != FilterWatch::Verdict::Applied && fetched.data.rowCount > 0) {
            fetched.data.notes
                << Tr::tr("These rows do not confirm that the filter on %1 was applied.").arg(inQuotes(filter.field()));
        }
    }
    co_return std::as_const(fetched.data);
}

QString oneSheetNote(const Record& view) {
    const QString type = view[field::sheetType];
    if (type == "dashboard" || type == "story") {
        return Tr::tr(
                   "This view is a %1: Tableau gives the data of one of its sheets only, probably the first by name.")
            .arg(type);
    }
    return type.isEmpty() ? Tr::tr("If this view is a dashboard, Tableau gives the data of one of its sheets only.")
                          : QString();
}

} // namespace tw
