#include "ui/widgets/dataview.h"

#include "services/formats/csv.h"
#include "services/transfer/tableexport.h"
#include "ui/theme/theme.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/celldelegate.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace tw {

DataView::DataView(QWidget* parent) : QTableView(parent) {
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setEditTriggers(NoEditTriggers);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 13);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(true);
    horizontalHeader()->setSortIndicatorShown(true);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
}

void DataView::setEmptyText(const QString& text) {
    m_emptyText = text;
    viewport()->update();
}

void DataView::copySelection() const {
    QStringList lines;
    for (const int row : selectedRowNumbers()) {
        QStringList cells;
        for (int column = 0; column < model()->columnCount(); ++column) {
            if (!isColumnHidden(column)) {
                const QString cell = model()->index(row, column).data(PlainRole).toString().simplified();
                // A spreadsheet takes quotes off a pasted cell, and would run what is inside.
                cells << (cell.startsWith('"') ? '\'' + cell : guardCell(cell));
            }
        }
        lines << cells.join('\t');
    }
    QApplication::clipboard()->setText(lines.join('\n'));
}

QList<int> DataView::selectedRowNumbers() const {
    QList<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            rows << row;
        }
    }
    std::ranges::sort(rows);
    rows.resize(rows.size() - std::ranges::unique(rows).size());
    return rows;
}

void DataView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(themeColour("muted"));
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
    }
}

void DataView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copySelection();
    } else {
        QTableView::keyPressEvent(event);
    }
}

TableView::TableView(const QString& name, TableModel::Style style, QWidget* parent) : DataView(parent), m_rows(style) {
    setAccessibleName(name);
    m_sorted.setSourceModel(&m_rows);
    m_sorted.setSortRole(TableModel::ValueRole);
    m_sorted.setSortCaseSensitivity(Qt::CaseInsensitive);
    m_sorted.setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_sorted.setFilterKeyColumn(-1);
    setModel(&m_sorted);
    setSortingEnabled(true);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setResizeContentsPrecision(60);
}

void TableView::setTable(const Table& table, const QStringList& shown) {
    const bool isNewShape = table.keys != m_rows.table().keys || table.rows.size() != m_rows.rowCount();
    if (table.keys != m_rows.table().keys) {
        sortByColumn(-1, Qt::AscendingOrder);
    }
    m_rows.setTable(table);
    if (isNewShape && !shown.isEmpty()) {
        showOnly(shown);
    }
    for (int column = 0; isNewShape && column < m_rows.columnCount(); ++column) {
        const QString title = m_rows.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const int natural = m_rows.index(0, column).data(MarkRole).isValid()
                                ? horizontalHeader()->fontMetrics().size(0, title).width() + 14
                                : std::max(sizeHintForColumn(column) + 24, horizontalHeader()->sectionSizeHint(column));
        // The last one stretches, from the least that it may have.
        const bool isLast = horizontalHeader()->visualIndex(column) + 1 == m_rows.columnCount();
        const QString& key = table.keys[column];
        const bool isSentence = key.endsWith("reason") || key == "detail" || key == "cause";
        const int widest = isSentence ? std::clamp(width() / 2, 120, 440) : std::clamp(width() / 5, 160, 300);
        setColumnWidth(column, isLast ? 90 : std::clamp(natural, 30, widest));
    }
}

QLineEdit* TableView::makeFilter() {
    QLineEdit* filter = lineEdit("filter", tr("Filter"));
    filter->setAccessibleName(tr("Filter by text"));
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(170);
    connect(filter, &QLineEdit::textChanged, &m_sorted, &QSortFilterProxyModel::setFilterFixedString);
    return filter;
}

void TableView::showOnly(const QStringList& keys) {
    const QStringList& all = m_rows.table().keys;
    for (int column = 0; column < all.size(); ++column) {
        setColumnHidden(column, !keys.contains(all[column]));
    }
    for (const QString& key : keys) {
        if (all.contains(key)) {
            horizontalHeader()->moveSection(horizontalHeader()->visualIndex(int(all.indexOf(key))),
                                            int(all.size()) - 1);
        }
    }
}

DataView::Exporter TableView::exporter() const {
    Table table{m_rows.table().keys};
    for (int row = 0; row < m_sorted.rowCount(); ++row) {
        table.rows << m_rows.table().rows[m_sorted.mapToSource(m_sorted.index(row, 0)).row()];
    }
    return [table, note = caveat()](Database&, const QString& path) { return exportTable(table, path, note); };
}

} // namespace tw
