#include "models/tablemodel.h"

#include "models/display.h"
#include "services/access/capabilities.h"
#include "services/access/verdict.h"
#include "services/core/text.h"

#include <QLocale>

namespace tw {

namespace {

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

} // namespace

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
    if (value.metaType() == QMetaType::fromType<Verdict>()) {
        return verdictData(value.value<Verdict>(), role);
    }
    if (key == tickKey) {
        return role == Qt::CheckStateRole ? (value.toBool() ? Qt::Checked : Qt::Unchecked)
                                          : (role == ValueRole ? value : QVariant());
    }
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
        if (readable && (isState(key) || key == "site_role")) {
            return isState(key) ? sentenceCase(text) : roleLabel(text);
        }
        if (readable && value.typeId() == QMetaType::Bool) {
            return value.toBool() ? tr("Yes") : tr("No");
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
                                                {"location", tr("In")},
                                                {tickKey, ""},
                                                {"item_count", tr("Items")},
                                                {"job_count", tr("Jobs")},
                                                {"latest_at", tr("Latest")},
                                                {"first_reason", tr("First user")},
                                                {"second_reason", tr("Second user")}};
    const QString key = m_table.keys.value(section);
    if (role == Qt::DisplayRole && !m_table.rows.isEmpty() && data(index(0, section), MarkRole).isValid()) {
        return key.contains(' ') ? key.section(' ', 0, 0) + '\n' + key.section(' ', 1) : key;
    }
    return role == Qt::DisplayRole ? (m_style == Style::Exact ? key : labels.value(key, sentenceCase(key)))
                                   : QVariant();
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsUserCheckable,
                                                     m_table.keys.value(index.column()) == tickKey);
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        return false;
    }
    m_table.rows[index.row()][index.column()] = value.toInt() == Qt::Checked;
    emit dataChanged(index, index);
    emit ticked();
    return true;
}

} // namespace tw
