#include "ui/widgets/recordview.h"

#include "services/transfer/tableexport.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>

namespace tw {
namespace {

/// In characters. Text columns then share what room there is.
int naturalWidth(const Column& column) {
    static const QHash<QString, int> byKey{{"name", 42}, {"detail", 50},      {"formula", 56},
                                           {"flag", 26}, {"description", 40}, {"project_path", 28},
                                           {"kind", 14}, {"status", 12},      {"change", 11}};
    const int byType = QList<int>{20, 8, 8, 15, 22}[int(column.type)];
    return std::max(byKey.value(column.key, byType), int(column.label.size()) + 5);
}

} // namespace

RecordView::RecordView(Shell& shell, QWidget* parent) : DataView(parent), m_shell(shell), m_model(shell.site) {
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
    connect(header, &QHeaderView::sectionResized, this, [this] {
        if (!m_fitting && QApplication::mouseButtons() != Qt::NoButton && horizontalHeader()->underMouse()) {
            m_sizedByHand = true;
            saveColumns();
        }
    });
    connect(this, &QTableView::activated, this, &RecordView::follow);
    connect(&m_model.reloader(), &Reloader::loaded, this, &RecordView::onLoaded);
    connect(&m_model.reloader(), &Reloader::failed, this,
            [this](const QString& message) { m_shell.report(Tone::Bad, message); });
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
    m_usualColumns.clear();
    for (const Column& column : columns) {
        m_usualColumns << (isShown(column) ? QStringList{column.key} : QStringList());
    }
    m_settingsKey = "columns/" + streams.first()->name + '-' + shown.join('-');
    restoreColumns();
    emit chosen();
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

void RecordView::select(const ItemRef& item) {
    m_wanted = item;
    if (item.isNull()) {
        clearSelection();
    } else if (!m_model.reloader().isBusy()) {
        onLoaded();
    }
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

DataView::Exporter RecordView::exporter() const {
    QStringList keys{"kind", "id"};
    for (int index = 0; index < m_model.columnCount(); ++index) {
        if (!isColumnHidden(index)) {
            keys << m_model.columns()[index].key;
        }
    }
    // So that the file can be edited and applied.
    if (std::ranges::any_of(m_model.query().streams,
                            [](const Stream* each) { return each->column(field::version) != nullptr; })) {
        keys << "description" << "project_id" << "owner_id" << "version";
    }
    keys.removeDuplicates();
    return [query = m_model.query(), keys](Database& database, const QString& path) {
        return exportRecords(database, query, keys, path);
    };
}

void RecordView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    DataView::selectionChanged(selected, deselected);
    if (m_shell.selection.source() == this || !selected.isEmpty()) {
        m_shell.selection.set(this, selectedKeys());
    }
    emit chosen();
}

void RecordView::contextMenuEvent(QContextMenuEvent* event) {
    m_shell.selection.set(this, selectedKeys());
    m_shell.actions.popUpContextMenu(this, event->globalPos());
}

void RecordView::focusInEvent(QFocusEvent* event) {
    DataView::focusInEvent(event);
    m_shell.selection.set(this, selectedKeys());
}

void RecordView::hideEvent(QHideEvent* event) {
    DataView::hideEvent(event);

    if (m_shell.selection.source() == this && !event->spontaneous()) {
        m_shell.selection.set(nullptr, {});
    }
}

void RecordView::resizeEvent(QResizeEvent* event) {
    DataView::resizeEvent(event);
    fitColumns();
}

void RecordView::follow(const QModelIndex& index) {
    const Record record = m_model.recordAt(index.row());
    const ItemRef link = m_model.linkAt(index);
    if (!link.isNull()) {
        m_shell.navigator.open(link);
    } else if (!record.isNull()) {
        m_shell.navigator.open(record.ref());
    }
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
    menu->addAction(tr("As they were at first"), this, [this] {
        m_shell.settings.remove(m_settingsKey);
        restoreColumns();
    });
    menu->popup(horizontalHeader()->mapToGlobal(position));
}

void RecordView::restoreColumns() {
    const QVariantMap saved = m_shell.settings.value(m_settingsKey).toMap();
    const QStringList shown = saved.value("shown", m_usualColumns).toStringList();
    const QVariantMap widths = saved["widths"].toMap();
    const QScopedValueRollback fitting(m_fitting, true);
    int sorted = -1;
    for (int index = 0; index < m_model.columnCount(); ++index) {
        const QString& key = m_model.columns()[index].key;
        setColumnHidden(index, !shown.contains(key));
        setColumnWidth(index, widths.value(key, 120).toInt());
        sorted = saved["sort"] == key ? index : sorted;
    }
    horizontalHeader()->setSortIndicator(sorted,
                                         saved["descending"].toBool() ? Qt::DescendingOrder : Qt::AscendingOrder);
    m_sizedByHand = !widths.isEmpty();
    fitColumns();
}

void RecordView::saveColumns() {
    if (m_fitting || m_settingsKey.isEmpty()) {
        return;
    }
    QStringList shown;
    QVariantMap widths;
    for (int index = 0; index < m_model.columnCount(); ++index) {
        if (!isColumnHidden(index)) {
            shown << m_model.columns()[index].key;
            widths[shown.last()] = columnWidth(index);
        }
    }
    m_shell.settings.setValue(
        m_settingsKey, QVariantMap{{"shown", shown},
                                   {"widths", m_sizedByHand ? widths : QVariantMap()},
                                   {"sort", m_model.columns().value(horizontalHeader()->sortIndicatorSection()).key},
                                   {"descending", horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder}});
}

void RecordView::fitColumns() {
    if (m_sizedByHand) {
        return;
    }
    const QScopedValueRollback fitting(m_fitting, true);
    const int unit = fontMetrics().horizontalAdvance('n');
    const auto stretches = [](const Column& column) {
        return (column.type == Type::Text && naturalWidth(column) >= 20) || column.type == Type::List;
    };
    int fixed = 0;
    int elastic = 0;
    for (int index = 0; index < m_model.columnCount(); ++index) {
        const Column& column = m_model.columns()[index];
        (stretches(column) ? elastic : fixed) += isColumnHidden(index) ? 0 : unit * naturalWidth(column);
    }
    const double scale = std::max(0.6, double(viewport()->width() - fixed) / std::max(1, elastic));
    for (int index = 0; index < m_model.columnCount(); ++index) {
        const Column& column = m_model.columns()[index];
        setColumnWidth(index, int(unit * naturalWidth(column) * (stretches(column) ? scale : 1)));
    }
}

void RecordView::onLoaded() {
    setCaveat(m_model.coverage().caveat);
    if (std::exchange(m_isNewQuery, false)) {
        const QList<int> selected = selectedRowNumbers();
        scrollTo(m_model.index(selected.value(0), 0));
    }
    const ItemRef wanted = std::exchange(m_wanted, {});
    if (const int row = wanted.isNull() ? -1 : m_model.rowOf(keyOf(m_shell.site.database(), wanted)); row >= 0) {
        const QModelIndex index = m_model.index(row, 0);
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        m_shell.selection.set(this, selectedKeys());
        scrollTo(index);
    }
}

} // namespace tw
