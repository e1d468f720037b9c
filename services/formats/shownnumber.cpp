#include "services/formats/shownnumber.h"

#include <QVarLengthArray>

#include <algorithm>

namespace tw {
namespace {

constexpr qsizetype longestNumber = 80;

bool isAsciiDigit(QChar each) {
    return each >= u'0' && each <= u'9';
}

/// A number's text, taken apart without deciding on its decimal mark.
struct NumberParts {
    /// The runs of digits, and the separator after each but the last.
    QVarLengthArray<QStringView, 8> runs;
    QVarLengthArray<QChar, 8> separators;
    int exponent = 0;
    bool isNegative = false;
    bool isPercentage = false;
    bool endsInCurrency = false;

    /// Whether the first `count` runs are a whole number, in groups of three or as India groups them.
    bool areGrouped(qsizetype count) const {
        const auto fits = [&](qsizetype index) {
            return separators[index - 1] == separators[0] &&
                   (runs[index].size() == 3 || (runs[index].size() == 2 && index < count - 1 && separators[0] == u','));
        };
        for (qsizetype index = 1; index < count; ++index) {
            if (!fits(index)) {
                return false;
            }
        }
        const bool hasLeadingZero = runs[0].startsWith(u'0') && (count > 1 || runs[0].size() > 1);
        return !hasLeadingZero && (count == 1 || (!runs[0].isEmpty() && runs[0].size() <= 3));
    }
    bool canBeWhole() const { return areGrouped(runs.size()); }
    bool canHaveFraction() const {
        const QChar last = separators.isEmpty() ? QChar() : separators.last();
        return (last == u'.' || last == u',') && (separators.size() == 1 || last != separators[0]) &&
               areGrouped(runs.size() - 1);
    }
};

bool isCurrencyWord(QStringView word) {
    static const QStringList words =
        QString(
            "USD EUR GBP CHF JPY CNY INR CAD AUD NZD SGD HKD BRL MXN SEK NOK DKK PLN CZK HUF ZAR kr zł Kč Ft lei Rp RM")
            .split(' ');
    return word.size() <= 3 && words.contains(word);
}

/// Takes the signs, brackets, currency, per cent sign and spaces around the digits. False if anything else is there.
bool takeAffixes(QStringView before, QStringView after, NumberParts& parts) {
    int signs = 0;
    int units = 0;
    for (const QStringView affix : {before, after}) {
        for (qsizetype at = 0; at < affix.size(); ++at) {
            QChar each = affix[at];
            if (each.isLetter()) {
                // A currency in letters, or the letters before a dollar sign, as in R$.
                const qsizetype end =
                    std::find_if_not(affix.begin() + at, affix.end(), [](QChar next) { return next.isLetter(); }) -
                    affix.begin();
                const bool isDollar = end - at <= 2 && affix.sliced(end).startsWith(u'$');
                each = isDollar || isCurrencyWord(affix.sliced(at, end - at)) ? u'$' : each;
                at = isDollar ? end : end - 1;
            }
            if (each == u'-' || each == u'−' || (each == u'(' && affix.data() == before.data())) {
                parts.isNegative = true;
                ++signs;
            } else if (each == u'%' || each.category() == QChar::Symbol_Currency) {
                parts.isPercentage = each == u'%';
                parts.endsInCurrency = each != u'%' && affix.data() == after.data();
                ++units;
            } else if (each == u'+' && affix.data() == before.data()) {
                ++signs;
            } else if (!each.isSpace() && each != u')' && each.category() != QChar::Other_Format) {
                return false;
            }
        }
    }
    return signs <= 1 && units <= 1 && before.count(u'(') == after.count(u')') && !before.contains(u')');
}

std::optional<NumberParts> partsOfNumber(QStringView text) {
    const auto startsNumber = [](QChar each) { return isAsciiDigit(each) || each == u'.' || each == u','; };
    if (text.isEmpty() || text.size() > longestNumber) {
        return std::nullopt;
    }
    const qsizetype first = std::ranges::find_if(text, startsNumber) - text.begin();
    if (first == text.size()) {
        return std::nullopt;
    }
    NumberParts parts;
    qsizetype at = first;
    for (;; ++at) {
        const qsizetype start = at;
        at = std::find_if_not(text.begin() + at, text.end(), isAsciiDigit) - text.begin();
        parts.runs << text.sliced(start, at - start);
        if (at + 1 >= text.size() || !isAsciiDigit(text[at + 1]) ||
            !(text[at].isSpace() || QStringView(u".,'’").contains(text[at]))) {
            break;
        }
        parts.separators << text[at];
    }
    QStringView after = text.sliced(at);
    if (after.startsWith(u"E+", Qt::CaseInsensitive) || after.startsWith(u"E-", Qt::CaseInsensitive)) {
        bool isValid = false;
        parts.exponent = after.sliced(1).toShort(&isValid);
        after = isValid ? after.last(0) : after;
    } else if (const qsizetype unit = after.isEmpty() ? -1 : QStringView(u"KMB").indexOf(after[0]);
               unit >= 0 && !(after.size() > 1 && after[1].isLetter())) {
        parts.exponent = 3 * int(unit + 1);
        after = after.sliced(1);
    }
    const bool isNumber = !parts.runs.last().isEmpty() && takeAffixes(text.first(first), after, parts) &&
                          (parts.canBeWhole() || parts.canHaveFraction());
    return isNumber ? std::optional(parts) : std::nullopt;
}

} // namespace

double ShownNumber::value() const {
    return digits.isEmpty() ? 0 : (isNegative ? -1 : 1) * (digits + 'e' + QByteArray::number(exponent)).toDouble();
}

bool MarkVotes::take(QStringView text) {
    const std::optional<NumberParts> parts = partsOfNumber(text);
    if (!parts) {
        return false;
    }

    if (!parts->separators.isEmpty() && parts->canBeWhole() != parts->canHaveFraction()) {
        // The last separator is the decimal mark, or else it groups digits and the decimal mark is the other one.
        const QChar last = parts->separators.last();
        point += last == (parts->canBeWhole() ? u',' : u'.') ? 1 : 0;
        comma += last == (parts->canBeWhole() ? u'.' : u',') ? 1 : 0;
    }
    return true;
}

void MarkVotes::add(const MarkVotes& other) {
    point += other.point;
    comma += other.comma;
}

QChar MarkVotes::mark(QChar usual) const {
    if (point != comma) {
        return point > comma ? u'.' : u',';
    }
    return usual;
}

std::optional<ShownNumber> parseShownNumber(QStringView text, QChar decimalMark) {
    const std::optional<NumberParts> parts = partsOfNumber(text);
    if (!parts) {
        return std::nullopt;
    }
    decimalMark = decimalMark.isNull() && !parts->endsInCurrency ? u'.' : decimalMark;
    const bool hasFraction =
        parts->canHaveFraction() && (!parts->canBeWhole() || parts->separators.last() == decimalMark);
    ShownNumber number{.exponent = parts->exponent - (parts->isPercentage ? 2 : 0) -
                                   (hasFraction ? int(parts->runs.last().size()) : 0),
                       .isPercentage = parts->isPercentage};
    for (const QStringView run : parts->runs) {
        for (const QChar digit : run) {
            if (digit != u'0' || !number.digits.isEmpty()) {
                number.digits += digit.toLatin1();
            }
        }
    }
    for (; number.digits.endsWith('0'); ++number.exponent) {
        number.digits.chop(1);
    }
    number.exponent = number.digits.isEmpty() ? 0 : number.exponent;
    number.isNegative = parts->isNegative && !number.digits.isEmpty();
    return number;
}

} // namespace tw
