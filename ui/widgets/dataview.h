#pragma once

#include "models/tablemodel.h"

#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTableView>

namespace tw {

/// What every table in the window has: one look, a sentence when it is empty, copying and export.
class DataView : public QTableView {
    Q_OBJECT
public:
    /// Writes the rows to a file, off the GUI thread, and returns their number.
    using Exporter = std::function<qint64(Database&, const QString& path)>;

    explicit DataView(QWidget* parent = nullptr);

    void setEmptyText(const QString& text);
    /// What the rows may lack, for whoever exports them.
    void setCaveat(const QString& caveat) { m_caveat = caveat; }
    const QString& caveat() const { return m_caveat; }

    /// The selected rows, with tabs between cells, guarded for pasting into a spreadsheet.
    void copySelection() const;
    QList<int> selectedRowNumbers() const;

    /// For the rows as they are now.
    virtual Exporter exporter() const = 0;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_emptyText;
    QString m_caveat;
};

/// Shows a Table held in memory.
class TableView : public DataView {
    Q_OBJECT
public:
    TableView(const QString& name, TableModel::Style style, QWidget* parent = nullptr);

    /// Shows only the columns named, in that order, if any are.
    void setTable(const Table& table, const QStringList& shown = {});
    TableModel& rows() { return m_rows; }
    /// Of the row at an index of this view.
    QVariant cell(const QModelIndex& index, const QString& key) const { return m_rows.cell(sourceRow(index), key); }
    int sourceRow(const QModelIndex& index) const { return m_sorted.mapToSource(index).row(); }
    /// A field that narrows the rows to those that hold its text.
    QLineEdit* makeFilter();
    Exporter exporter() const override;

private:
    void showOnly(const QStringList& keys);

    TableModel m_rows;
    QSortFilterProxyModel m_sorted;
};

} // namespace tw
