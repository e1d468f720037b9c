#include "ui/tables/recordview.h"

#include "ui/kit/basics.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace tw {

RecordView::RecordView(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection,
                       QSettings& settings)
    : m_site(site), m_actions(actions), m_navigator(navigator), m_selection(selection), m_settings(settings),
      m_model(site) {
    m_model.reloader().followVisibilityOf(this);
    setModel(&m_model);
    // Otherwise Qt moves a current row that vanishes to its neighbour, and scrolls there.
    connect(&m_model, &QAbstractItemModel::layoutChanged, this, [this] {
        if (!selectionModel()->hasSelection()) {
            selectionModel()->clearCurrentIndex();
        }
    });
    QHeaderView* header = horizontalHeader();
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this] {
        setQuery(m_unsorted);
        saveColumns();
    });
    connect(header, &QHeaderView::customContextMenuRequested, this, &RecordView::showColumnMenu);
    connect(this, &DataView::columnResizedByHand, this, &RecordView::saveColumns);
    connect(&m_model, &RecordModel::aboutToRearrange, this, [this] {
        m_top = rowAt(0) > 0 ? m_model.keyAt(rowAt(0)) : RowKey();
        m_scrolled = verticalScrollBar()->value();
    });
    connect(&m_model, &RecordModel::recordsArrived, this, [this] {
        if (m_awaitsRowsToFit && isTopRowLoaded()) {
            m_awaitsRowsToFit = false;
            fitColumns();
        }
        if (selectionModel()->hasSelection()) {
            emit chosen();
        }
    });
    connect(this, &QTableView::activated, this, &RecordView::follow);
    connect(&m_model.reloader(), &Reloader::loaded, this, &RecordView::onLoaded);
    connect(&m_model.reloader(), &Reloader::failed, this,
            [this](const QString& message) { m_site.report(Tone::Bad, message); });
}

void RecordView::setColumns(const QList<const Stream*>& streams, const QStringList& shown) {
    QList<Column> columns;
    for (const Stream* each : streams) {
        for (const Column& column : each->columns) {
            if (!column.internal && std::ranges::count(columns, column.key, &Column::key) == 0) {
                columns << column;
            }
        }
    }
    const auto isShown = [&shown](const Column& column) {
        return shown.isEmpty() ? column.shown : shown.contains(column.key);
    };
    std::ranges::stable_sort(
        columns, {}, [&](const Column& column) { return isShown(column) ? shown.indexOf(column.key) : shown.size(); });
    m_unsorted = {};
    m_model.setColumns(columns);
    // Qt drops the selected rows with the columns, and does not say so.
    m_selection.clearFrom(this);
    m_usualColumns.clear();
    m_shownForNow.clear();
    for (const Column& column : columns) {
        m_usualColumns << (isShown(column) ? QStringList{column.key} : QStringList());
    }
    m_settingsKey = "columns/" + streams.first()->name + '-' + shown.join('-');
    restoreColumns();
    emit chosen();
}

void RecordView::showAlso(const QStringList& keys) {
    const QStringList before = std::exchange(m_shownForNow, {});
    for (int index = 0; index < m_model.columnCount(); ++index) {
        if (const QString& key = m_model.columns()[index].key; isColumnHidden(index) || before.contains(key)) {
            setColumnHidden(index, !keys.contains(key));
            m_shownForNow << (keys.contains(key) ? QStringList{key} : QStringList());
        }
    }
}

void RecordView::setQuery(const Query& query) {
    Query sorted = m_unsorted = query;
    if (const int column = horizontalHeader()->sortIndicatorSection(); column >= 0 && column < m_model.columnCount()) {
        sorted.sort = m_model.columns()[column].key;
        sorted.descending = horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder;
    }
    if (sorted != m_model.query()) {
        m_isNewQuery = true;
        m_model.setQuery(sorted);
    }
}

void RecordView::select(const RowKey& key) {
    m_wanted = key;
    if (key.stream == nullptr) {
        clearSelection();
    } else if (!m_model.reloader().isBusy() || m_model.rowOf(key) >= 0) {
        selectWanted();
    }
}

void RecordView::enterRows() {
    m_entersRows = m_isNewQuery;
    m_entersRows ? setFocus() : focusRows(this);
}

Record RecordView::onlySelected() const {
    const QList<int> rows = selectedRowNumbers();
    return rows.size() == 1 ? m_model.recordAt(rows.first()) : Record();
}

QList<RowKey> RecordView::selectedKeys() const {
    QList<RowKey> keys;
    for (const int row : selectedRowNumbers()) {
        keys << m_model.keyAt(row);
    }
    keys.removeAll(RowKey());
    return keys;
}

QList<Column> RecordView::shownDescriptions() const {
    QList<Column> columns;
    for (const int column : shownColumns()) {
        columns << m_model.columns()[column];
    }
    return columns;
}

void RecordView::copySelection() {
    const auto read = [keys = selectedKeys(), columns = shownDescriptions()](Database& database) {
        QList<QStringList> rows;
        for (const Record& record : recordsAt(database, keys)) {
            QStringList& cells = rows.emplace_back();
            for (const Column& column : columns) {
                cells << plainText(record.value(column.key));
            }
        }
        return rows;
    };
    m_site.read(this, read, &RecordView::copyCells);
}

Exporter RecordView::exporter() const {
    return recordExporter(accessibleName(), caveat(), m_model.query(), shownDescriptions());
}

void RecordView::shareSelection() {
    // Actions must not act on rows that cannot be seen.
    if (isVisible()) {
        m_selection.set(this, selectedKeys(), onlySelected());
    }
}

void RecordView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    DataView::selectionChanged(selected, deselected);
    if (m_selection.source() == this || !selected.isEmpty()) {
        shareSelection();
    }
    emit chosen();
}

void RecordView::contextMenuEvent(QContextMenuEvent* event) {
    shareSelection();
    m_selection.whenKnown(this, [this, position = event->globalPos()] { m_actions.popUpContextMenu(this, position); });
}

void RecordView::focusInEvent(QFocusEvent* event) {
    DataView::focusInEvent(event);
    if (m_selection.followsFocus(event->reason())) {
        shareSelection();
    }
}

void RecordView::showEvent(QShowEvent* event) {
    DataView::showEvent(event);
    if (!event->spontaneous() && m_selection.source() == nullptr && selectionModel()->hasSelection()) {
        shareSelection();
    }
}

void RecordView::hideEvent(QHideEvent* event) {
    DataView::hideEvent(event);
    if (!event->spontaneous()) {
        m_selection.clearFrom(this);
    }
}

void RecordView::follow(const QModelIndex& index) {
    const auto find = [row = m_model.keyAt(index.row()),
                       key = m_model.columns()[index.column()].key](Database& database) {
        const Record record = recordAt(database, row);
        if (record.isNull()) {
            return ItemRef();
        }
        const Column* column = record.stream().column(key);
        const ItemRef link = column != nullptr ? linkTarget(database, record, *column) : ItemRef();
        return link.isNull() ? record.ref() : link;
    };
    m_site.read(this, find, [this](const ItemRef& item) { m_navigator.open(item); });
}

void RecordView::showColumnMenu(const QPoint& position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int index = 0; index < m_model.columnCount(); ++index) {
        QAction* action = menu->addAction(m_model.columns()[index].label, this, [this, index](bool shown) {
            setColumnHidden(index, !shown);
            fitColumns();
            saveColumns();
        });
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(index));
        action->setEnabled(m_model.columns()[index].key != "name");
    }
    menu->addSeparator();
    menu->addAction(tr("Reset columns"), this, [this] {
        m_settings.remove(m_settingsKey);
        restoreColumns();
    });
    menu->popup(horizontalHeader()->mapToGlobal(position));
}

void RecordView::restoreColumns() {
    const QVariantMap saved = m_settings.value(m_settingsKey).toMap();
    const QStringList shown = saved.value("shown", m_usualColumns).toStringList();
    const QVariantMap widths = saved["widths"].toMap();
    const QScopedValueRollback restoring(m_isRestoring, true);
    int sorted = -1;
    for (int index = 0; index < m_model.columnCount(); ++index) {
        const QString& key = m_model.columns()[index].key;
        setColumnHidden(index, !shown.contains(key));
        setColumnWidth(index, widths.value(key, 120).toInt());
        sorted = saved["sort"] == key ? index : sorted;
    }
    horizontalHeader()->setSortIndicator(sorted,
                                         saved["descending"].toBool() ? Qt::DescendingOrder : Qt::AscendingOrder);
    setSizedByHand(!widths.isEmpty());
    fitColumns();
}

void RecordView::saveColumns() {
    if (m_isRestoring || m_settingsKey.isEmpty()) {
        return;
    }
    QStringList shown;
    QVariantMap widths;
    for (int index = 0; index < m_model.columnCount(); ++index) {
        if (!isColumnHidden(index) && !m_shownForNow.contains(m_model.columns()[index].key)) {
            shown << m_model.columns()[index].key;
            widths[shown.last()] = columnWidth(index);
        }
    }
    m_settings.setValue(m_settingsKey,
                        QVariantMap{{"shown", shown},
                                    {"widths", isSizedByHand() ? widths : QVariantMap()},
                                    {"sort", m_model.columns().value(horizontalHeader()->sortIndicatorSection()).key},
                                    {"descending", horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder}});
}

void RecordView::onLoaded() {
    setCaveat(joinSentences({m_model.coverage().caveat, m_model.doubts()}));
    const bool isNewQuery = std::exchange(m_isNewQuery, false);
    if (isNewQuery) {
        scrollTo(m_model.index(selectedRowNumbers().value(0), 0));
    } else if (m_top.stream == nullptr || m_model.rowOf(m_top) < 0) {
        // A selected row that goes is first moved to the end, and Qt follows it there.
        verticalScrollBar()->setValue(m_scrolled);
    } else if (m_model.keyAt(rowAt(0)) != m_top) {
        scrollTo(m_model.index(m_model.rowOf(m_top), shownColumns().value(0)), PositionAtTop);
    }
    // Later reloads leave the columns alone, so that nothing shifts under a reader.
    if (isNewQuery || (m_fittedRows < std::min(m_model.rowCount(), rowsOnAScreen))) {
        m_fittedRows = m_model.rowCount();
        fitColumns();
    }
    selectWanted();
    m_wanted = {};
    if (std::exchange(m_entersRows, false)) {
        focusRows(this);
    }
}

bool RecordView::isTopRowLoaded() const {
    return !m_model.recordAt(std::max(0, rowAt(0))).isNull();
}

void RecordView::selectWanted() {
    if (const int row = m_wanted.stream == nullptr ? -1 : m_model.rowOf(m_wanted); row >= 0) {
        const QModelIndex index = m_model.index(row, 0);
        m_wanted = {};
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        shareSelection();
        scrollTo(index);
        // The columns may be fitted again before the rows that are now in sight have been read.
        m_awaitsRowsToFit = !isTopRowLoaded();
    }
}

} // namespace tw
