#include "models/tablemodel.h"

#include "models/display.h"
#include "services/core/text.h"

#include <QLocale>

namespace tw {

void TableModel::setTable(const Table& table) {
    if (table.keys == m_table.keys && table.rows.size() == m_table.rows.size() && !table.rows.isEmpty()) {
        m_table = table;
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    m_table = table;
    endResetModel();
}

void TableModel::setRow(int row, const QVariantList& values) {
    m_table.rows[row] = values;
    emit dataChanged(index(row, 0), index(row, columnCount() - 1));
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    QVariant value = m_table.rows[index.row()].value(index.column());
    const QString& key = m_table.keys[index.column()];
    const QString text = plainText(value);
    const bool readable = m_style == Style::Readable && !value.isNull();
    const bool isNumber = value.typeId() == QMetaType::LongLong || value.typeId() == QMetaType::Double;
    switch (role) {
    case Qt::DisplayRole:
        if (readable && key.endsWith("_at")) {
            return relativeTime(parseTime(text));
        }
        if (readable && key == "kind") {
            return kindLabel(text);
        }
        if (readable && isState(key)) {
            return sentenceCase(text);
        }
        return readable && isNumber ? QLocale().toString(value.toLongLong()) : text.left(1000).simplified();
    case Qt::ToolTipRole:
        return plainToolTip(readable && key.endsWith("_at") ? exactTime(text) : text);
    case Qt::TextAlignmentRole:
        return int((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    case IconRole:
        return readable && key == "name" ? lookOf(cell(index.row(), "kind").toString()).icon : QVariant();
    case ValueRole:
        return value;
    case PlainRole:
        return text;
    case ToneRole:
        return int(readable ? toneOf(key, text) : Tone::Plain);
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return m_table.rows.isEmpty() ? int(Qt::AlignLeft | Qt::AlignVCenter) : data(index(0, section), role);
    }
    static const QHash<QString, QString> labels{{"owner_name", tr("Owner")},
                                                {"user_name", tr("User")},
                                                {"total_view_count", tr("Views")},
                                                {"location", tr("In")}};
    const QString key = m_table.keys.value(section);
    return role == Qt::DisplayRole ? (m_style == Style::Exact ? key : labels.value(key, sentenceCase(key)))
                                   : QVariant();
}

} // namespace tw
