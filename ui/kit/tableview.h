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

    /// Shows only the columns named, in that order, if any are. With the same columns as before, the rows that were
    /// selected and in sight stay so, wherever they now are.
    void setTable(const Table& table, const QStringList& shown = {});
    TableModel& rows() { return m_rows; }
    /// Of the row at an index of this view.
    QVariant cell(const QModelIndex& index, const QString& key) const { return m_rows.cell(sourceRow(index), key); }
    QVariant cell(int row, const QString& key) const { return cell(m_sorted.index(row, 0), key); }
    QList<ItemRef> selectedItems() const;

    /// Selects the first row that has this value, and scrolls to it. If none is shown, nothing is selected.
    void selectRowWith(const QString& key, const QVariant& value);
    /// Narrows the rows to those that hold this text.
    void setSearch(const QString& text);
    /// A field that does so.
    QLineEdit* makeFilter();
    void copySelection() override;
    Exporter exporter() const override;

signals:
    /// Other rows are selected, or the selected ones have other values.
    void chosen();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    /// Rows by their identity.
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
