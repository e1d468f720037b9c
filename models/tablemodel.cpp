#include "models/tablemodel.h"

#include "models/display.h"
#include "services/access/capabilities.h"
#include "services/access/verdict.h"
#include "services/core/text.h"

#include <QLocale>

namespace tw {

QVariant verdictData(const Verdict& verdict, int role) {
    const int answer = int(verdict.answer);
    switch (role) {
    case MarkRole:
        return QStringList{"check-lg", verdict.byRule ? "x-lg" : "dash", "question-lg"}[answer];
    case ToneRole:
        return int(std::array{verdict.disputed ? Tone::Warning : Tone::Good, verdict.byRule ? Tone::Bad : Tone::Plain,
                              Tone::Warning}[answer]);
    case Qt::ToolTipRole:
        return plainToolTip(verdict.reason);
    case Qt::AccessibleTextRole:
    case PlainRole:
        return verdict.reason;
    case Qt::TextAlignmentRole:
        return Qt::AlignCenter;
    default:
        return role == TableModel::ValueRole ? answer : QVariant();
    }
}

void TableModel::setTable(const Table& table) {
    beginResetModel();
    m_table = table;
    endResetModel();
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    QVariant value = m_table.rows[index.row()].value(index.column());
    const Column& column = m_table.columns[index.column()];
    if (column.look == Look::Verdict) {
        return verdictData(value.value<Verdict>(), role);
    }
    const QString text = plainText(value);
    const bool readable = m_style == Style::Readable && !value.isNull();

    switch (role) {
    case Qt::DisplayRole:
        return (readable ? displayText(column, value) : text).left(1000).simplified();
    case Qt::ToolTipRole:
        return plainToolTip(readable && column.type == Type::Time && column.look != Look::Date ? exactTime(text)
                                                                                               : text);
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case IconRole:
        return readable && column.key == field::name ? lookOf(cell(index.row(), "kind").toString()).icon : QVariant();
    case ValueRole:
        return value;
    case PlainRole:
        return text;
    case ToneRole:
        return int(readable ? toneOfCell(index.row(), column) : Tone::Plain);
    default:
        return {};
    }
}

Tone TableModel::toneOfCell(int row, const Column& column) const {
    const Column& source = column.toneColumn.isEmpty() ? column : *m_table.columns.find(column.toneColumn);
    const QVariant value = cell(row, source.key);
    return source.type == Type::Boolean && value.isNull() ? Tone::Warning : toneOf(source, value);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const Column& column = m_table.columns[section];
    const bool isMark = column.look == Look::Verdict;
    switch (role) {
    case KeyRole:
        return column.key;
    case Qt::TextAlignmentRole:
        return int((isMark ? Qt::AlignHCenter : (column.isNumber() ? Qt::AlignRight : Qt::AlignLeft)) |
                   Qt::AlignVCenter);
    case Qt::DisplayRole:
        return isMark && column.label.contains(' ')
                   ? column.label.section(' ', 0, 0) + '\n' + column.label.section(' ', 1)
                   : column.label;
    default:
        return {};
    }
}

} // namespace tw
