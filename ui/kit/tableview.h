#pragma once

#include "models/tablemodel.h"
#include "ui/kit/dataview.h"

#include <QLineEdit>
#include <QSortFilterProxyModel>

namespace tw {

/// Shows a Table held in memory.
class TableView : public DataView {
    Q_OBJECT

public:
    TableView(const QString& name, TableModel::Style style, QWidget* parent = nullptr);

    /// Sets the rows. If `shown` is not empty, only those columns are shown, in that order. If the table has the same
    /// columns as before, the same rows stay selected and in view, even if they have moved.
    void setTable(const Table& table, const QStringList& shown = {});
    TableModel& rows() { return m_rows; }
    /// The value in column `key` of the row at an index of this view.
    QVariant cell(const QModelIndex& index, const QString& key) const { return m_rows.cell(sourceRow(index), key); }
    QVariant cell(int row, const QString& key) const { return cell(m_sorted.index(row, 0), key); }
    /// The value in the first selected row. Null if no row is selected.
    QVariant selectedCell(const QString& key) const { return cell(selectedRowNumbers().value(0, -1), key); }
    QList<ItemRef> selectedItems() const;
    /// The rows that the search leaves, in the order shown, with all their columns.
    Table shownTable() const;

    /// Selects the first row that has this value, and scrolls to it. If no visible row has it, the selection is
    /// cleared.
    void selectRowWith(const QString& key, const QVariant& value);
    /// Shows only the rows that contain this text.
    void setSearch(const QString& text);
    /// Makes a filter field that calls `setSearch` as the user types.
    QLineEdit* makeFilter();
    void copySelection() override;
    Exporter exporter() const override;

signals:
    /// The selection has changed, or the selected rows have new values.
    void chosen();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    /// The selection and scroll position. Rows are stored by their identity, so that they can be found after a reload.
    struct Place {
        QSet<QString> selected;
        QString current;
        int column = 0;
        QString top;
        QPoint scroll;
        QByteArray header;
    };

    int sourceRow(const QModelIndex& index) const { return m_sorted.mapToSource(index).row(); }
    QString identityAt(int row) const {
        return row < 0 ? QString() : m_rows.table().identityOf(sourceRow(m_sorted.index(row, 0)));
    }
    Place place() const;
    void returnTo(const Place& place);
    void showOnly(const QStringList& keys);

    TableModel m_rows;
    QSortFilterProxyModel m_sorted;
    bool m_isReplacing = false;
};

} // namespace tw
