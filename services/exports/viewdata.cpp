#include "services/exports/viewdata.h"

#include "services/core/text.h"

#include <QFile>

namespace tw {
namespace {

constexpr ApiVersion allSheetsVersion{3, 30};

class OneSheetSink : public Sink {
public:
    OneSheetSink(ViewExport what, SheetTarget target) : m_what(std::move(what)), m_target(std::move(target)) {}

    void restart() override { m_sheet.emplace(m_what, m_target, 0, QString()); }
    bool take(const QByteArray& bytes) override { return m_sheet && m_sheet->take(bytes); }
    QList<SheetData> finish() { return {m_sheet ? m_sheet->finish() : SheetData()}; }

private:
    ViewExport m_what;
    SheetTarget m_target;
    std::optional<SheetReader> m_sheet;
};

/// Counts the replies that another sink begins to receive.
class CountingSink : public Sink {
public:
    explicit CountingSink(std::shared_ptr<Sink> inner) : m_inner(std::move(inner)) {}

    void restart() override {
        m_hasBegun = false;
        m_inner->restart();
    }
    bool take(const QByteArray& bytes) override {
        m_answers += std::exchange(m_hasBegun, true) ? 0 : 1;
        return m_inner->take(bytes);
    }
    int answers() const { return m_answers; }

private:
    std::shared_ptr<Sink> m_inner;
    bool m_hasBegun = false;
    int m_answers = 0;
};

template <typename SheetSink>
Task<QList<SheetData>> receiveSheets(Site* site, ViewExport what, SheetTarget target, std::stop_token stop) {
    const auto sink = std::make_shared<SheetSink>(what, target);
    Request request = requestFor(what);
    const auto counting = std::make_shared<CountingSink>(sink);
    request.sink = counting;
    request.stop = stop;
    const ExportTurn turn = co_await takeTurnToExport(site, what.view, stop);
    const auto [reply, error] = co_await attempt(site->session().send(request));
    if (!error || counting->answers() > 0) {
        co_await endTurn(site, turn, counting->answers(), stop);
    }
    if (error) {
        throw Error(*error);
    }
    QList<SheetData> sheets = sink->finish();
    for (SheetData& sheet : sheets) {
        sheet.failure = site->session().transport().redactor()(sheet.failure);
    }
    co_return sheets;
}

/// One reading, with no further checks.
Task<ViewData> fetchViewData(Site* site, ViewExport what, SheetTarget target, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    if (what.allSheets && signIn.server.apiVersion >= allSheetsVersion) {
        const auto [sheets, error] = co_await attempt(receiveSheets<AllSheetsSink>(site, what, target, stop));
        if (!error) {
            co_return ViewData{sheets, true};
        }
        // Tableau's reference does not list this call, so a server may lack it.
        if (error->status() != 404 && error->status() != 405) {
            throw Error(*error);
        }
    }
    what.allSheets = false;
    const QList<SheetData> sheets = co_await receiveSheets<OneSheetSink>(site, what, target, stop);
    co_return ViewData{sheets};
}

SheetData sheetLike(const ViewData& data, const SheetData& sheet) {
    const auto found = std::ranges::find(data.sheets, sheet.name, &SheetData::name);
    return found == data.sheets.end() ? SheetData{.failure = Tr::tr("The sheet has gone.")} : *found;
}

/// Sets `ignoredFilter` in the sheets on which Tableau has ignored one of the filters.
Task<ViewData> withFiltersChecked(Site* site, ViewExport what, ViewData data, std::stop_token stop) {
    using Verdict = FilterWatch::Verdict;
    const SheetTarget nowhere;
    const auto isUnseen = [](const FilterWatch& filter) { return filter.verdict() == Verdict::Unseen; };
    what.maxRows.reset();
    ViewData whole = data;
    if (std::ranges::any_of(data.sheets, [&](const SheetData& sheet) {
            return sheet.truncated && std::ranges::any_of(sheet.filters, isUnseen);
        })) {
        whole = co_await fetchViewData(site, what, nowhere, stop);
    }
    // By the field whose filter is left out.
    QHash<QString, ViewData> unfiltered;
    for (SheetData& sheet : data.sheets) {
        const SheetData filtered = sheetLike(whole, sheet);
        for (const FilterWatch& filter : filtered.filters) {
            bool isIgnored = filter.verdict() == Verdict::Ignored;
            if (isUnseen(filter) && filtered.rowCount > 0) {
                if (!unfiltered.contains(filter.field())) {
                    ViewExport without = what;
                    without.filters.removeIf(
                        [&filter](const ViewFilter& each) { return each.field == filter.field(); });
                    // One row more shows that they differ.
                    without.maxRows = std::ranges::max(whole.sheets, {}, &SheetData::rowCount).rowCount;
                    const ViewData fetched = co_await fetchViewData(site, without, nowhere, stop);
                    unfiltered[filter.field()] = fetched;
                }
                const SheetData other = sheetLike(unfiltered[filter.field()], sheet);
                isIgnored = other.hasRowsOf(filtered) || !other.failure.isEmpty();
            }
            sheet.ignoredFilter = isIgnored ? filter.complaint() : sheet.ignoredFilter;
        }
    }
    co_return data;
}

} // namespace

void AllSheetsSink::restart() {
    m_sheet.reset();
    m_sheets.clear();
    const auto onPart = [this](const MultipartReader::Headers& headers) {
        endSheet();
        const QString given = QString::fromUtf8(headers["x-tableau-sheet-name"]);
        const QString name = given.isEmpty() ? Tr::tr("Sheet %1").arg(m_sheets.size() + 1) : given;
        const QByteArray code = headers["x-tableau-sheet-error-code"];
        if (code.isEmpty() && headers.value("x-tableau-sheet-status", "200").startsWith('2')) {
            m_sheet.emplace(m_what, m_target, m_sheets.size(), name);
            return;
        }
        const QString detail =
            QUrl::fromPercentEncoding(QByteArray(headers["x-tableau-sheet-error-detail"]).replace('+', ' '));
        m_sheets.append(
            {name, joinSentences({Tr::tr("Tableau could not export this sheet."), detail.simplified().left(500),
                                  code.isEmpty() ? QString() : Tr::tr("(Tableau error %1.)").arg(code.toInt())})});
    };
    m_parts.emplace(onPart, [this](const QByteArray& bytes) {
        if (m_sheet) {
            m_sheet->take(bytes);
        }
    });
}

bool AllSheetsSink::take(const QByteArray& bytes) {
    if (m_parts) {
        m_parts->feed(bytes);
    }
    return true;
}

QList<SheetData> AllSheetsSink::finish() {
    if (m_parts) {
        m_parts->finish();
    }
    endSheet();
    return m_sheets;
}

void AllSheetsSink::endSheet() {
    if (m_sheet) {
        m_sheets << m_sheet->finish();
        m_sheet.reset();
    }
}

Task<ViewData> readViewData(Site* site, ViewExport what, SheetTarget target, std::stop_token stop) {
    what.format = what.isData() ? what.format : ViewFormat::Csv;
    const ViewData data = co_await fetchViewData(site, what, target, stop);
    what.onProgress = {};
    if (const SheetData& sheet = data.sheets.first(); !data.hasAllSheets && !sheet.endsInLineBreak) {
        // A reply is unlikely to be cut off at the same byte twice.
        const SheetTarget nowhere;
        const ViewData again = co_await fetchViewData(site, what, nowhere, stop);
        const bool isOneSentence = sheet.rowCount == 0 && sheet.header.size() == 1;
        if (again.sheets.first().endsInLineBreak || again.sheets.first().rowCount != sheet.rowCount || isOneSentence) {
            throw Error(Fault::Malformed, Tr::tr("The reply ends in the middle of a row, so it was cut short or is not "
                                                 "the view's data. Try again."));
        }
    }
    if (!what.checksFilters) {
        co_return data;
    }
    co_return co_await withFiltersChecked(site, what, data, stop);
}

Task<ViewData> spoolViewData(Site* site, ViewExport what, QString prefix, std::stop_token stop) {
    what.raw = true;
    const SheetTarget target{
        .pathOf = [prefix](qsizetype number, const QString&) { return prefix + QString::number(number) + ".csv"; },
        .purpose = WholeFile::Purpose::OwnData};
    ViewData data = co_await readViewData(site, what, target, stop);
    for (SheetData& sheet : data.sheets) {
        if (sheet.file) {
            std::exchange(sheet.file, nullptr)->commit();
            QFile::setPermissions(sheet.path, QFile::ReadOwner | QFile::WriteOwner);
        }
    }
    co_return data;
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
