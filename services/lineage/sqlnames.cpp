#include "services/lineage/sqlnames.h"

#include "services/core/text.h"

#include <QRegularExpression>

namespace tw {
namespace {

const QString namePart = R"((?:\[[^\]\n]{1,200}\]|"[^"\n]{1,200}"|`[^`\n]{1,200}`|[\w$#]++))";

} // namespace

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
    static const QRegularExpression name(QString(R"(--[^\n]*+|(%1(?:\.{1,2}%1){0,5}))").arg(namePart),
                                         QRegularExpression::UseUnicodePropertiesOption);
    QList<QStringList> names;
    for (const auto& match : name.globalMatch(folded(sql))) {
        if (match.capturedLength(1) > 0) {
            names << splitName(match.captured(1));
        }
    }
    return names;
}

QList<QStringList> tablesIn(const QString& sql) {
    // A comment, the FROM of a function such as EXTRACT, a name that is defined, or a name that is read.
    static const QRegularExpression token(
        QString(R"(--[^\n]*+|/\*.*?\*/|\b(?:extract|substring|trim)\s*\([^()]*\)|(%1)\s+as\s*\()"
                R"(|\b(?:from|join)\s+(?!\()(%1(?:\.{1,2}%1){0,3}+)(?!\s*\())")
            .arg(namePart),
        QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::CaseInsensitiveOption |
            QRegularExpression::DotMatchesEverythingOption);
    QStringList defined;
    QList<QStringList> tables;
    for (const auto& match : token.globalMatch(sql)) {
        defined << folded(splitName(match.captured(1)).first());
        if (const QStringList parts = splitName(match.captured(2));
            match.capturedLength(2) > 0 && (parts.size() > 1 || !defined.contains(folded(parts.first())))) {
            tables << parts;
        }
    }
    return tables;
}

} // namespace tw
