#pragma once

#include "services/exports/sheetfile.h"

#include <QAbstractTableModel>
#include <QCache>

namespace tw {

/// Some rows of a view's data. It reads the rows on screen from the file, and holds only a few thousand.
class SheetModel : public QAbstractTableModel {
    Q_OBJECT

public:
    void setRows(const SheetFile& sheet, const QList<qint64>& rows);
    const SheetFile& sheet() const { return m_sheet; }
    /// The number in the sheet of each row of the model.
    const QList<qint64>& rows() const { return m_rows; }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_sheet.header().size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    static constexpr int rowsInABlock = 64;

    QVariant alignmentOf(int column) const;

    SheetFile m_sheet;
    QList<qint64> m_rows;
    mutable QCache<int, QList<QStringList>> m_blocks{40};
};

} // namespace tw
