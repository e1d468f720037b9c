#include "services/lineage/sqlnames.h"

#include "services/core/text.h"

#include <QRegularExpression>
#include <QSet>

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
    // A comment, a string or the FROM of a function such as EXTRACT; or a name, with what follows it; or a mark.
    static const QRegularExpression token(
        QString(R"(--[^\n]*+|/\*.*?\*/|'[^']*+'|\b(?:extract|substring|trim)\s*\([^()]*\))"
                R"(|(%1(?:\.{1,2}%1){0,3}+)(?:(?=\s+as\s*\()()|(?=\s*\()())?|([(),;]))")
            .arg(namePart),
        QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::CaseInsensitiveOption |
            QRegularExpression::DotMatchesEverythingOption);
    static const QSet<QString> endsOfFrom{"where",  "group", "order",   "having", "union", "except", "intersect",
                                          "select", "limit", "qualify", "window", "set",   "into",   "values"};
    QSet<QString> defined;
    QList<QStringList> tables;
    // For each open bracket, and outside them all: whether a comma there is one of a FROM list.
    QList<bool> isInFrom{false};
    bool expectsTable = false;
    QString previous;
    for (const auto& match : token.globalMatch(sql)) {
        const QString word = match.captured(1).toLower();
        const QString mark = match.captured(4);
        if (word.isEmpty() && mark.isEmpty()) {
            continue;
        }
        const bool wasExpected = std::exchange(expectsTable, false);
        const QString before = std::exchange(previous, word + mark);
        const bool leadsToOneTable = (word == u"using" && match.capturedStart(3) < 0) ||
                                     (word == u"update" && (before.isEmpty() || before == u";")) ||
                                     (word == u"into" && (before == u"insert" || before == u"merge")) ||
                                     (word == u"table" && before == u"as") || (word == u"like" && before == u"(");
        if (leadsToOneTable) {
            expectsTable = true;
        } else if (mark == u"(") {
            isInFrom << wasExpected;
            expectsTable = wasExpected;
        } else if (mark == u")") {
            isInFrom.resize(std::max<qsizetype>(1, isInFrom.size() - 1));
        } else if (mark == u";" || endsOfFrom.contains(word) || (wasExpected && word == u"with")) {
            isInFrom.last() = false;
        } else if (mark == u"," || word == u"from" || word == u"join") {
            expectsTable = isInFrom.last() = isInFrom.last() || mark.isEmpty();
        } else if (const QStringList parts = splitName(match.captured(1)); match.capturedStart(2) >= 0) {
            defined << folded(parts.first());
        } else if (wasExpected && (match.capturedStart(3) < 0 || before == u"into") && word != u"lateral" &&
                   (parts.size() > 1 || !defined.contains(folded(parts.first())))) {
            tables << parts;
        }
    }
    return tables;
}

} // namespace tw
