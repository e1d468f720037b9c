#include "services/lineage/sqlnames.h"

#include "services/core/text.h"

#include <QRegularExpression>

namespace tw {

QStringList splitName(const QString& name) {
    QStringList parts{QString()};
    QChar closing;
    for (const QChar each : name) {
        if (each == closing) {
            closing = QChar();
        } else if (closing.isNull() && (each == '[' || each == '"' || each == '`')) {
            closing = each == '[' ? ']' : each;
        } else if (each == '.' && (closing.isNull() || closing == '`')) {
            // BigQuery puts one pair of backticks around all the parts.
            parts.emplace_back();
        } else {
            parts.last() += each;
        }
    }
    return parts;
}

QList<QStringList> namesIn(const QString& sql) {
    static const QString part = R"((?:\[[^\]\n]{1,200}\]|"[^"\n]{1,200}"|`[^`\n]{1,200}`|[\w$#]++))";
    static const QRegularExpression name(QString(R"(--[^\n]*+|(%1(?:\.{1,2}%1){0,5}))").arg(part),
                                         QRegularExpression::UseUnicodePropertiesOption);
    QList<QStringList> names;
    for (const auto& match : name.globalMatch(folded(sql))) {
        if (match.capturedLength(1) > 0) {
            names << splitName(match.captured(1));
        }
    }
    return names;
}

} // namespace tw
