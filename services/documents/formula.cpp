#include "services/documents/formula.h"

#include "services/core/text.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace tw {
namespace {

using TokenKind = FormulaToken::Kind;

} // namespace

QList<FormulaToken> tokensOf(const QString& formula) {
    // One group for each kind after Other, in their order.
    static const QRegularExpression token(
        R"re((\s+)|(//[^\r\n]*|/\*.*?(?:\*/|\z))|("(?:[^"]++|"")*+"?|'(?:[^']++|'')*+'?)|(\d+(?:\.\d+)?))re"
        R"re(|(\[(?:[^\]]++|\]\])*+\]?))re"
        R"re(|((?:IF|THEN|ELSEIF|ELSE|END|CASE|WHEN|AND|OR|NOT|IN|FIXED|INCLUDE|EXCLUDE|TRUE|FALSE|NULL)\b))re"
        R"re(|(\w++(?=\s*\())|\w+|.)re",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption |
            QRegularExpression::UseUnicodePropertiesOption);
    QList<FormulaToken> tokens;
    for (const auto& match : token.globalMatch(formula)) {
        tokens.append({TokenKind(match.lastCapturedIndex()), match.captured()});
    }
    return tokens;
}

QString gistOf(const QString& formula) {
    QStringList parts;
    for (const auto& [kind, text] : tokensOf(formula)) {
        if (kind == TokenKind::Text) {
            parts << '"' + text.mid(1, text.size() - 2);
        } else if (kind != TokenKind::Space && kind != TokenKind::Comment) {
            parts << folded(text);
        }
    }
    return QString::fromLatin1(
        QCryptographicHash::hash(parts.join('\n').toUtf8(), QCryptographicHash::Sha256).left(8).toHex());
}

QString formulaHtml(const QString& formula, bool dark) {
    static const QStringList onLight{"", "", "#6b7383", "#17794a", "#0c8191", "#b35c00", "#7a4fd0", "#1f5bd0"};
    static const QStringList onDark{"", "", "#9ba4b4", "#5cc993", "#56c4d3", "#e8b455", "#b79bf5", "#84adff"};
    QString html = "<pre style='white-space:pre-wrap;margin:0'>";
    for (const auto& [kind, text] : tokensOf(formula)) {
        const QString& colour = (dark ? onDark : onLight)[int(kind)];
        html += colour.isEmpty() ? text.toHtmlEscaped()
                                 : "<span style='color:" + colour + "'>" + text.toHtmlEscaped() + "</span>";
    }
    return html + "</pre>";
}

} // namespace tw
