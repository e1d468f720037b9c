#include "services/domain/condition.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// In the order of Comparison.
const QStringList comparisonSymbols{"=", "!=", "<", "<=", ">", ">=", "~", "!~"};

} // namespace

std::optional<Condition> Condition::tryParse(const QString& text) {
    static const QRegularExpression form(R"(\A([^=!<>~]+)(!=|<>|<=|>=|!~|[=<>~])(.*)\z)",
                                         QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = form.match(text);
    if (match.captured(1).trimmed().isEmpty()) {
        return std::nullopt;
    }
    return Condition{match.captured(1).trimmed(),
                     Comparison(comparisonSymbols.indexOf(match.captured(2).replace("<>", "!="))), match.captured(3)};
}

QList<Condition> Condition::parse(const QStringList& texts) {
    QList<Condition> conditions;
    for (const QString& text : texts) {
        const std::optional<Condition> condition = tryParse(text);
        if (!condition) {
            throw Error(Fault::BadInput, Tr::tr("%1 is not a valid filter. Write a column name, an operator (one of "
                                                "%2) and a value, as in size>100.")
                                             .arg(inQuotes(text), comparisonSymbols.join(' ')));
        }
        conditions << *condition;
    }
    return conditions;
}

QString Condition::text() const {
    // Without the space, "<" and a value that starts with "=" would read as "<=".
    const bool needsSpace = (value.startsWith('=') || value.startsWith('>')) &&
                            (comparison == Comparison::Below || comparison == Comparison::Above);
    return column + symbolOf(comparison) + (needsSpace ? " " : "") + value;
}

QList<Comparison> comparisonsFor(Type type) {
    using enum Comparison;
    switch (type) {
    case Type::Boolean:
        return {Is, IsNot};
    case Type::List:
        return {Is, IsNot, Contains, Lacks};
    case Type::Text:
        return {Is, IsNot, Contains, Lacks, Below, AtMost, Above, AtLeast};
    default:
        return {Above, AtLeast, Below, AtMost, Is, IsNot};
    }
}

QString symbolOf(Comparison comparison) {
    return comparisonSymbols[int(comparison)];
}

std::optional<TimeSpan> parseTimeSpan(const QString& text) {
    static const QRegularExpression age(R"(\A(\d{1,5})(mo|[mhdwy])\z)");
    if (const QRegularExpressionMatch match = age.match(text.trimmed()); match.hasMatch()) {
        static const QHash<QString, qint64> minutes{{"m", 1},      {"h", 60},      {"d", 1440},
                                                    {"w", 10'080}, {"mo", 43'200}, {"y", 525'600}};
        const QDateTime then =
            QDateTime::currentDateTimeUtc().addSecs(-60 * minutes[match.captured(2)] * match.captured(1).toLongLong());
        return TimeSpan{isoTime(then), isoTime(then.addSecs(1))};
    }
    if (const QDate day = QDate::fromString(text.trimmed(), Qt::ISODate);
        day.isValid() && text.trimmed().size() == 10) {
        return TimeSpan{day.toString(Qt::ISODate), day.addDays(1).toString(Qt::ISODate)};
    }
    const QDateTime time = parseTime(text.trimmed());
    return time.isValid() ? std::optional(TimeSpan{isoTime(time), isoTime(time.addSecs(1))}) : std::nullopt;
}

QString timeFrom(const QString& text, const QString& what) {
    const std::optional<TimeSpan> span = parseTimeSpan(text);
    if (!span) {
        throw Error(
            Fault::BadInput,
            Tr::tr(
                "%1 takes a date such as 2026-01-31, a time such as 2026-01-31T09:00:00Z or an age such as 7d, not %2.")
                .arg(what, inQuotes(text)));
    }
    return isoTime(parseTime(span->from));
}

} // namespace tw
