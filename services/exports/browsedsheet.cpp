#include "services/exports/browsedsheet.h"

#include "services/core/text.h"

#include <QtConcurrentRun>

#include <numeric>

namespace tw {
namespace {

BrowsedSheet browsedSheetOf(const SheetData& data, const std::stop_token& stop) {
    BrowsedSheet sheet{data.name, data.failure};
    if (data.failure.isEmpty()) {
        sheet.file = SheetFile(data.path, stop, [&sheet](const QStringList& cells) {
            sheet.values.resize(cells.size());
            for (qsizetype column = 0; column < cells.size(); ++column) {
                if (QStringList& values = sheet.values[column];
                    values.size() <= BrowsedSheet::mostValues && !values.contains(cells[column])) {
                    values << cells[column];
                }
            }
        });
    }
    return sheet;
}

struct RowOrder {
    /// The place of the row's text among the column's texts, or -1 for a number.
    qint64 text = -1;
    double number = 0;
    qint64 row = 0;
};

} // namespace

Task<BrowsedView> browseView(Site* site, Record view, QString prefix, std::stop_token stop) {
    const ViewExport what{.view = view, .allSheets = true};
    const ViewData data = co_await spoolViewData(site, what, prefix, stop);
    BrowsedView browsed{.note = data.hasAllSheets ? QString() : oneSheetNote(view)};
    for (const SheetData& sheet : data.sheets) {
        const auto reading = QtConcurrent::run(browsedSheetOf, sheet, stop);
        const BrowsedSheet read = co_await reading;
        browsed.sheets << read;
    }
    co_return browsed;
}

QList<qint64> chooseRows(const SheetFile& sheet, const RowChoice& choice, const std::stop_token& stop) {
    QMap<qsizetype, QSet<QString>> wanted;
    for (const ViewFilter& filter : choice.filters) {
        wanted[sheet.header().indexOf(filter.field)] << filter.value;
    }
    wanted.remove(-1);
    QList<qint64> rows;
    if (wanted.isEmpty() && choice.search.isEmpty() && choice.sortColumn < 0) {
        rows.resize(sheet.rowCount());
        std::iota(rows.begin(), rows.end(), 0);
        return rows;
    }
    std::vector<RowOrder> chosen;
    // Each text is kept once, with the order in which it was first seen.
    std::map<QString, qint64> texts;
    sheet.forEachRow(
        [&](const QStringList& cells, qint64 row) {
            for (const auto& [column, values] : std::as_const(wanted).asKeyValueRange()) {
                if (!values.contains(cells[column])) {
                    return;
                }
            }
            if (std::ranges::none_of(cells, [&choice](const QString& cell) {
                    return cell.contains(choice.search, Qt::CaseInsensitive);
                })) {
                return;
            }
            RowOrder& order = chosen.emplace_back(RowOrder{.row = row});
            if (choice.sortColumn >= 0) {
                const std::optional<ShownNumber> number = sheet.numberIn(cells[choice.sortColumn], choice.sortColumn);
                order.number = number ? number->value() : 0;
                order.text =
                    number ? -1 : texts.try_emplace(folded(cells[choice.sortColumn]), texts.size()).first->second;
            }
        },
        stop);
    QList<qint64> places(qsizetype(texts.size()));
    for (qint64 place = 0; const auto& [text, seen] : texts) {
        places[seen] = place++;
    }
    std::ranges::sort(chosen, {}, [&](const RowOrder& each) {
        const int sign = choice.descending ? -1 : 1;
        return std::tuple(each.text >= 0, each.text < 0 ? sign * each.number : double(sign * places.at(each.text)),
                          each.row);
    });
    std::ranges::transform(chosen, std::back_inserter(rows), &RowOrder::row);
    return rows;
}

} // namespace tw
