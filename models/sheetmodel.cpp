#include "models/sheetmodel.h"

#include "models/display.h"
#include "services/core/error.h"

namespace tw {

void SheetModel::setRows(const SheetFile& sheet, const QList<qint64>& rows) {
    beginResetModel();
    m_sheet = sheet;
    m_rows = rows;
    m_blocks.clear();
    endResetModel();
}

QVariant SheetModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != PlainRole)) {
        return index.isValid() && role == Qt::TextAlignmentRole ? alignmentOf(index.column()) : QVariant();
    }
    const int block = index.row() / rowsInABlock;
    try {
        if (!m_blocks.contains(block)) {
            m_blocks.insert(block, new QList<QStringList>(
                                       m_sheet.rowsAt(m_rows.mid(qsizetype(block) * rowsInABlock, rowsInABlock))));
        }
    } catch (const Error& error) {
        // Painting must not throw.
        return error.message();
    }
    const QString cell = m_blocks[block]->at(index.row() % rowsInABlock).at(index.column());
    return role == Qt::ToolTipRole ? plainToolTip(cell) : (role == PlainRole ? cell : cell.left(500).simplified());
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    return role == Qt::DisplayRole ? m_sheet.header()[section]
                                   : (role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant());
}

QVariant SheetModel::alignmentOf(int column) const {
    return int(Qt::AlignVCenter | (m_sheet.holdsNumbers(column) ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace tw
