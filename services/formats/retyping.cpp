#include "services/formats/retyping.h"

#include <QRegularExpression>

namespace tw {
namespace {

QRegularExpression wholeCell(const QString& pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                              QRegularExpression::CaseInsensitiveOption |
                                  QRegularExpression::UseUnicodePropertiesOption);
}

std::optional<double> numberInCell(QString text) {
    static const QRegularExpression number = wholeCell(R"([+(-]?\p{Sc}? ?[\d.,]*\d[\d.,]*(e[+-]?\d+)? ?[%)\p{Sc}]?)");
    static const QRegularExpression ornament(R"([ %)\p{Sc}]|,(?=\d{3}\b))");
    if (!text.contains(number)) {
        return std::nullopt;
    }
    const double scale = text.endsWith('%') ? 0.01 : 1;
    bool isNumber = false;
    const double value = text.remove(ornament).replace('(', '-').replace(',', '.').toDouble(&isNumber);
    return isNumber ? std::optional(value * scale) : std::nullopt;
}

/// A spreadsheet keeps 15 digits, and shows as few as three of a large number.
bool isSameNumber(const QString& cell, const QString& original) {
    const std::optional<double> now = numberInCell(cell);
    const std::optional<double> before = numberInCell(original);
    const double precision = cell.contains("E+") ? 5e-3 : 1e-14;
    return now && before && std::abs(*now - *before) <= precision * std::abs(*before);
}

bool looksLikeDate(const QString& text) {
    static const QString month =
        R"((?:(?:jan|ene|gen|feb|f[eé]vr?|m[aä]r|mrz|apr|avr|abr|ma[yig]|mei|ju[nl]|jui[nl]|giu|lug|aug|ao[uû]t|ago|sept?|set|o[ck]t|out|ott|nov|d[eéi][cz])[vzsi]?\.?|january|february|march|april|june|july|august|september|october|november|december))";
    static const QRegularExpression date =
        wholeCell(R"(\d{1,4}(?:[-/.:T年月]\d{1,4}){1,2}(?:[ T]\d{1,2}(?::\d\d){1,2})?(?: ?[ap]m|Z|[日月.])?|)"
                  R"((?:\d{1,4}[-. /]*)?)" +
                  month + R"((?:[-. /,]*\d{1,4}){0,2})");
    return text.contains(date) && std::ranges::any_of(text, [](QChar each) { return each.isDigit(); });
}

/// "Jan-24" as "a-99".
QString shapeOfCell(QString text) {
    static const QRegularExpression digit(R"(\d)");
    static const QRegularExpression word(R"(\p{L}+)");
    return text.replace(digit, "9").replace(word, "a");
}

/// A person who changes a date keeps its form. A spreadsheet gives it its own, or stores a count of days.
bool isRespelledDate(const QString& cell, const QString& original) {
    static const QRegularExpression days = wholeCell(R"(\d{5}(?:\.\d+)?|0\.\d+)");
    if (!looksLikeDate(original) || shapeOfCell(cell) == shapeOfCell(original)) {
        return false;
    }
    // 1.9 to 1.10 is a new version, though both could be dates.
    const bool areNumbers = numberInCell(cell) && numberInCell(original);
    return (cell.contains(days) && !(areNumbers && cell.startsWith('0'))) || (looksLikeDate(cell) && !areNumbers);
}

/// The characters that survive any wrong encoding.
QString asciiPartOf(QString text) {
    static const QRegularExpression other(R"([^\x00-\x7F]|\?)");
    return text.remove(other);
}

Retyping harmToLetters(const QString& cell, const QString& original) {
    const auto isLost = [&cell](QChar letter) { return letter.unicode() > 0x7F && !cell.contains(letter); };
    const bool hasMarks = cell.count('?') > original.count('?') || cell.contains(QChar::ReplacementCharacter);
    // UTF-8 that was read as a Windows code page has one character for each byte.
    const bool isMisread = cell.size() == original.toUtf8().size() && cell.size() > original.size();
    if (asciiPartOf(cell) == asciiPartOf(original) &&
        (isMisread || (hasMarks && std::ranges::any_of(original, isLost)))) {
        return Retyping::Whole;
    }
    return hasMarks && (std::ranges::any_of(original, isLost) || (cell.contains("??") && !original.contains("??")))
               ? Retyping::LostLetters
               : Retyping::None;
}

bool isFormulaError(const QString& cell) {
    static const QRegularExpression error = wholeCell(R"(#(?:[A-Z/0]+[?!]|N/A)|Err:\d+)");
    return cell.contains(error);
}

/// The same for a text and for what a spreadsheet can make of it.
QStringList remainsOf(const QString& text) {
    const std::optional<double> number = numberInCell(text);
    QStringList remains{number ? QString::number(*number, 'g', 14) : asciiPartOf(text)};
    return looksLikeDate(text) ? remains << "a date" : remains;
}

} // namespace

Retyping retypingOf(const QString& cell, const QString& original) {
    static const QRegularExpression truth = wholeCell("true|false");
    const bool isSameTruth = original.contains(truth) && cell == original.toUpper();
    if (isSameTruth || isFormulaError(cell) || isSameNumber(cell, original) || isRespelledDate(cell, original)) {
        return Retyping::Whole;
    }
    return harmToLetters(cell, original);
}

bool isPlainlyDamaged(const QString& cell) {
    // The last is UTF-8 that was read as a Windows code page.
    static const QRegularExpression damage(R"(\x{FFFD}|\A\d[.,]\d+E\+\d+\z|[ÃÂ][\x{80}-\x{BF}])");
    return isFormulaError(cell) || cell.contains(damage);
}

void RetypingIndex::add(const QString& original) {
    for (const QString& remains : remainsOf(original)) {
        m_originals.insert(remains, original);
    }
}

QString RetypingIndex::originalOf(const QString& cell) const {
    // All names in another script leave the same remains. Comparing each with all would take quadratic time.
    constexpr int mostCompared = 200;
    for (const QString& remains : remainsOf(cell)) {
        auto [each, end] = m_originals.equal_range(remains);
        for (int compared = 0; each != end && compared < mostCompared; ++each, ++compared) {
            if (retypingOf(cell, *each) == Retyping::Whole) {
                return *each;
            }
        }
    }
    return {};
}

} // namespace tw
