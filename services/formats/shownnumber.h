#pragma once

#include <QString>

#include <optional>

// Numbers as Tableau displays them, in any locale: "$1,200.50", "(1 200,5 €)", "12,5 %", "1.2K".

namespace tw {

struct ShownNumber {
    /// The exact value is `digits` times ten to the power of `exponent`. The digits have no zero at either end, so
    /// equal numbers have equal members. 12.5% has the value 0.125.
    QByteArray digits;
    int exponent = 0;
    bool isNegative = false;
    bool isPercentage = false;

    double value() const;
};

/// What texts show of whether their decimal mark is a point or a comma. "1,234" alone could be either.
struct MarkVotes {
    qint64 point = 0;
    qint64 comma = 0;

    /// Returns whether the text is a number.
    bool take(QStringView text);
    void add(const MarkVotes& other);
    /// Returns `usual` if nothing shows it.
    QChar mark(QChar usual) const;
};

/// Nothing for other text, which includes codes with a leading zero. `decimalMark` decides only where the text does
/// not. If it is null too, 1,234 and 1.234 € are whole numbers, and 1.234 is not.
std::optional<ShownNumber> parseShownNumber(QStringView text, QChar decimalMark);

} // namespace tw
