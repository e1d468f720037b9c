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

QString TableModel::identityOf(int row) const {
    // The id beside a cause is that of its latest job.
    if (m_table.keys.contains("cause")) {
        return cell(row, "cause").toString();
    }
    QStringList parts;
    for (const char* key : {"id", "user_id", "group_id", "grantee_id", "scope", "capability", "rule"}) {
        parts << cell(row, key).toString();
    }
    parts.removeAll(QString());
    return parts.isEmpty() ? m_table.rows.value(row).value(0).toString() : parts.join(' ');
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
    const QString text = plainText(value);
    const bool readable = m_style == Style::Readable && !value.isNull();
    const bool isNumber = value.typeId() == QMetaType::LongLong || value.typeId() == QMetaType::Double;
    switch (role) {
    case Qt::DisplayRole:
        return (readable ? displayText(key, value) : text).left(1000).simplified();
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
        return int(readable ? toneOfCell(index.row(), key) : Tone::Plain);
    default:
        return {};
    }
}

Tone TableModel::toneOfCell(int row, const QString& key) const {
    // A reason stands beside its answer, which is null if it is unknown. A tally stands beside its worst status.
    if (const QString answer = QString(key).replace("reason", "allowed");
        answer != key && m_table.keys.contains(answer)) {
        return cell(row, answer).isNull() ? Tone::Warning : Tone::Plain;
    }
    const QString source = key == "tally" ? "status" : key;
    return toneOf(source, cell(row, source).toString());
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    const QString key = m_table.keys.value(section);
    if (role == KeyRole) {
        return key;
    }
    if (role == Qt::TextAlignmentRole) {
        // As the first value near the top.
        const auto sampleEnd = m_table.rows.begin() + std::min<qsizetype>(m_table.rows.size(), 50);
        const auto filled = std::find_if(m_table.rows.begin(), sampleEnd,
                                         [section](const QVariantList& row) { return !row.value(section).isNull(); });
        return filled == sampleEnd ? int(Qt::AlignLeft | Qt::AlignVCenter)
                                   : data(index(int(filled - m_table.rows.begin()), section), role);
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    if (!m_table.rows.isEmpty() && data(index(0, section), MarkRole).isValid()) {
        return key.contains(' ') ? key.section(' ', 0, 0) + '\n' + key.section(' ', 1) : key;
    }
    return m_style == Style::Exact ? key : columnLabel(key);
}

} // namespace tw
