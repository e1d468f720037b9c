#include "services/stewardship/classes.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/lineage/sqlnames.h"

namespace tw {
namespace {

constexpr qsizetype mostNameParts = 4;
constexpr qsizetype longestPattern = 500;

QRegularExpression expressionFor(const QString& part) {
    QStringList pieces = folded(part.trimmed()).split('*');
    std::ranges::transform(pieces, pieces.begin(),
                           [](const QString& each) { return QRegularExpression::escape(each); });
    // Each piece in the middle is matched where it first occurs and never tried again, so many stars cost no more time.
    QString expression = pieces.takeFirst();
    for (qsizetype index = 0; index < pieces.size(); ++index) {
        expression += (index + 1 < pieces.size() ? "(?>.*?" + pieces[index] + ')' : ".*" + pieces[index]);
    }
    return QRegularExpression(QRegularExpression::anchoredPattern(expression),
                              QRegularExpression::DotMatchesEverythingOption);
}

bool hasPersonalWords(const QString& name) {
    static const QRegularExpression wordBreak(R"([^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}))");
    static const QRegularExpression personal(
        R"(\b(e ?mails?|email ?address|ssn|social ?security|date ?of ?birth|birth ?(date|day)|dob|salary|salaries|)"
        R"((tele)?phone( ?(number|no))?|mobile( ?(number|no|phone))?|passport|(first|last|full|sur|maiden|f|l) ?name|)"
        R"((home|street|ip) ?address|credit ?card( ?number)?|(card|cc) ?number|iban|tax ?id|)"
        R"(national ?(id|insurance)|drivers? ?licen[cs]e)\b)",
        QRegularExpression::UseUnicodePropertiesOption);
    return QString(name).replace(wordBreak, " ").toLower().contains(personal);
}

} // namespace

QString ColumnName::dotted() const {
    QStringList parts{database, schema, table, column};
    parts.removeAll(QString());
    return parts.join('.');
}

ColumnPattern::ColumnPattern(const QString& text) : m_isException(text.trimmed().startsWith('!')) {
    const QString pattern = text.trimmed().mid(m_isException ? 1 : 0).trimmed();
    const QStringList parts = splitName(pattern);
    if (pattern.size() > longestPattern || parts.size() > mostNameParts ||
        std::ranges::any_of(parts, [](const QString& part) { return part.trimmed().isEmpty(); })) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is not a pattern for columns. Give one to four names with dots between them, such as "
                           "*email* or hr.*.salary, in at most %2 characters.")
                        .arg(inQuotes(text.left(80)), QString::number(longestPattern)));
    }
    m_isPersonalNames = folded(pattern) == personalNamesPattern;
    if (pattern.startsWith('@') && !m_isPersonalNames) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is not a built-in pattern. Give %2, or put [ ] around a name that starts with @.")
                        .arg(inQuotes(pattern), personalNamesPattern));
    }
    std::ranges::transform(parts, std::back_inserter(m_parts), expressionFor);
    m_whole = expressionFor(pattern);
}

bool ColumnPattern::matches(const ColumnName& name) const {
    if (m_isPersonalNames) {
        return hasPersonalWords(name.column);
    }
    return matchesFromTheRight({name.database, name.schema, name.table, name.column}) ||
           (name.schema.isEmpty() && matchesFromTheRight({name.database, name.table, name.column})) ||
           m_whole.match(folded(name.column)).hasMatch();
}

bool ColumnPattern::matchesFromTheRight(const QStringList& parts) const {
    return parts.size() >= m_parts.size() && std::equal(m_parts.crbegin(), m_parts.crend(), parts.crbegin(),
                                                        [](const QRegularExpression& wanted, const QString& part) {
                                                            return wanted.match(folded(part)).hasMatch();
                                                        });
}

ClassMatcher::ClassMatcher(const QStringList& patterns) {
    for (const QString& text : patterns) {
        const ColumnPattern pattern(text);
        (pattern.isException() ? m_excepting : m_including) << pattern;
    }
}

bool ClassMatcher::matches(const ColumnName& name) const {
    const auto namesIt = [&name](const ColumnPattern& pattern) { return pattern.matches(name); };
    return std::ranges::any_of(m_including, namesIt) && std::ranges::none_of(m_excepting, namesIt);
}

} // namespace tw
