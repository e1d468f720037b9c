#include "ui/features/exports/sheetview.h"

#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {

SheetView::SheetView() {
    setObjectName("sheetRows");
    setAccessibleName(tr("The view's data"));
    setModel(&m_model);
}

void SheetView::setRows(const SheetFile& sheet, const QList<qint64>& rows) {
    m_model.setRows(sheet, rows);
    fitColumns();
}

void SheetView::copySelection() {
    constexpr qsizetype mostCopied = 100'000;
    QList<qint64> rows;
    for (const int row : selectedRowNumbers()) {
        rows << m_model.rows()[row];
    }
    if (rows.size() > mostCopied) {
        throw Error(Fault::BadInput,
                    tr("Nothing was copied, because more than %L1 rows are selected. Export the view instead.")
                        .arg(mostCopied));
    }
    if (!rows.isEmpty()) {
        copyCells((rows.size() > 1 ? QList<QStringList>{m_model.sheet().header()} : QList<QStringList>()) +
                  m_model.sheet().rowsAt(rows));
    }
}

Exporter SheetView::exporter() const {
    const auto write = [sheet = m_model.sheet(), rows = m_model.rows()](Database& database, const ExportWish& wish) {
        Table table{sheet.header()};
        for (const QStringList& cells : rows.isEmpty() ? QList<QStringList>() : sheet.rowsAt(rows)) {
            table.rows << QVariantList(cells.begin(), cells.end());
        }
        return exactExporter({}, table).write(database, wish);
    };
    return {.name = tr("View data"), .write = write, .isExact = true};
}

} // namespace tw
