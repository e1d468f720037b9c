#include "ui/kit/tableview.h"

#include "ui/kit/basics.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace tw {

TableView::TableView(const QString& name, TableModel::Style style, QWidget* parent) : DataView(parent), m_rows(style) {
    setAccessibleName(name);
    m_sorted.setSourceModel(&m_rows);
    m_sorted.setSortRole(TableModel::ValueRole);
    m_sorted.setSortCaseSensitivity(Qt::CaseInsensitive);
    m_sorted.setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_sorted.setFilterKeyColumn(-1);
    setModel(&m_sorted);
    setSortingEnabled(true);
}

void TableView::setTable(const Table& table, const QStringList& shown) {
    {
        const QScopedValueRollback replacing(m_isReplacing, true);
        const bool hasSameColumns = table.keys() == m_rows.table().keys();
        const Place before = place();
        if (!hasSameColumns) {
            sortByColumn(-1, Qt::AscendingOrder);
            setSizedByHand(false);
        }
        m_rows.setTable(table);
        if (hasSameColumns) {
            returnTo(before);
        }
        showOnly(shown.isEmpty() ? table.keys() : shown);
        fitColumns();
    }
    emit chosen();
}

TableView::Place TableView::place() const {
    Place place{{},
                identityAt(currentIndex().row()),
                currentIndex().column(),
                identityAt(rowAt(0)),
                {horizontalScrollBar()->value(), verticalScrollBar()->value()},
                horizontalHeader()->saveState()};
    for (const int row : selectedRowNumbers()) {
        place.selected << identityAt(row);
    }
    return place;
}

void TableView::returnTo(const Place& place) {
    horizontalHeader()->restoreState(place.header);

    QItemSelection selection;
    int top = place.scroll.y();
    const bool needsRows = !place.selected.isEmpty() || !place.current.isEmpty() || top > 0;
    for (int row = 0; needsRows && row < m_sorted.rowCount(); ++row) {
        const QString identity = identityAt(row);
        if (place.selected.contains(identity)) {
            addRow(selection, m_sorted.index(row, 0));
        }
        if (identity == place.current) {
            selectionModel()->setCurrentIndex(m_sorted.index(row, place.column), QItemSelectionModel::NoUpdate);
        }
        top = place.scroll.y() > 0 && identity == place.top ? row : top;
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    doItemsLayout();
    horizontalScrollBar()->setValue(place.scroll.x());
    verticalScrollBar()->setValue(top);
}

void TableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    DataView::selectionChanged(selected, deselected);
    if (!m_isReplacing) {
        emit chosen();
    }
}

QList<ItemRef> TableView::selectedItems() const {
    QList<ItemRef> items;
    for (const int row : selectedRowNumbers()) {
        items << m_rows.table().itemsAt(sourceRow(m_sorted.index(row, 0)));
    }
    return items;
}

void TableView::selectRowWith(const QString& key, const QVariant& value) {
    for (int row = 0; row < m_sorted.rowCount(); ++row) {
        if (cell(row, key) == value) {
            selectRow(row);
            scrollTo(m_sorted.index(row, shownColumns().value(0)));
            return;
        }
    }
    clearSelection();
}

void TableView::setSearch(const QString& text) {
    // Otherwise Qt would move the selection from a row that is filtered out to its neighbour.
    selectionModel()->clear();
    m_sorted.setFilterFixedString(text);
    emit chosen();
}

QLineEdit* TableView::makeFilter() {
    QLineEdit* filter = filterEdit();
    connect(filter, &QLineEdit::textChanged, this, &TableView::setSearch);
    leadToRows(filter, [this] { focusRows(this); });
    return filter;
}

void TableView::showOnly(const QStringList& keys) {
    const QStringList all = m_rows.table().keys();
    for (int column = 0; column < all.size(); ++column) {
        setColumnHidden(column, !keys.contains(all[column]));
    }
    for (int place = 0; place < keys.size(); ++place) {
        // A query's columns can share a name.
        const int column = keys == all ? place : int(all.indexOf(keys[place]));
        if (column >= 0) {
            horizontalHeader()->moveSection(horizontalHeader()->visualIndex(column), int(all.size()) - 1);
        }
    }
}

void TableView::copySelection() {
    const QList<int> columns = shownColumns();
    QList<QStringList> rows;
    for (const int row : selectedRowNumbers()) {
        QStringList& cells = rows.emplace_back();
        for (const int column : columns) {
            cells << m_sorted.index(row, column).data(PlainRole).toString();
        }
    }
    copyCells(rows);
}

Table TableView::shownTable() const {
    Table table{m_rows.table().columns};
    for (int row = 0; row < m_sorted.rowCount(); ++row) {
        table.rows << m_rows.table().rows[sourceRow(m_sorted.index(row, 0))];
    }
    return table;
}

Exporter TableView::exporter() const {
    const Table table = shownTable();
    if (m_rows.style() == TableModel::Style::Exact) {
        return exactExporter(accessibleName(), table);
    }
    QStringList shown;
    for (const int column : shownColumns()) {
        shown << table.columns[column].key;
    }
    return reportExporter(accessibleName(), caveat(), table, shown);
}

} // namespace tw
