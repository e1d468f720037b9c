#pragma once

#include "models/tablemodel.h"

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
};

/// Shows a Table held in memory.
class TableView : public DataView {
    Q_OBJECT
public:
    TableView(const QString& name, TableModel::Style style, QWidget* parent = nullptr);

    void setTable(const Table& table);
    TableModel& rows() { return m_rows; }
    Exporter exporter() const override;

private:
    TableModel m_rows;
    QSortFilterProxyModel m_sorted;
};

} // namespace tw
