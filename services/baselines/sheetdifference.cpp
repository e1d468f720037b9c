#include "services/baselines/sheetdifference.h"

#include "services/core/async.h"
#include "services/core/text.h"
#include "services/exports/sheetfile.h"

#include <QtConcurrentRun>

#include <array>
#include <cmath>
#include <span>

namespace tw {
namespace {

/// Among this many rows with one key, each looks for any partner within the tolerance. More are paired in order.
constexpr size_t mostRowsMatchedFreely = 100;

struct SharedColumn {
    /// In the earlier sheet, and in the later.
    std::array<qsizetype, 2> index;
    bool holdsNumbers = false;
};

struct RowPrint {
    /// A hash of the cells in the columns of text, and one of those in the columns of numbers.
    size_t key = 0;
    size_t values = 0;
    qint64 row = 0;

    auto operator<=>(const RowPrint&) const = default;
};

/// A cell in a column of numbers.
struct Amount {
    double value = 0;
    /// Tells texts apart, and numbers that are too long for a double.
    quint32 hash = 0;
    bool isNumber = false;
    bool isPercentage = false;

    auto operator<=>(const Amount&) const = default;
};

/// One of the two sheets.
struct ComparedSheet {
    SheetFile file;
    /// The rows that have no equal in the other sheet, by key.
    std::vector<RowPrint> rows;
    /// For each of those, its cells in the columns of numbers.
    std::vector<Amount> amounts;
};

size_t hashOfCell(const QString& cell, const std::optional<ShownNumber>& number, size_t seed) {
    return number ? qHashMulti(seed, number->digits, number->exponent, number->isNegative) : qHashMulti(seed, cell);
}

class SheetComparer {
public:
    SheetComparer(CompareRules rules, std::stop_token stop) : m_rules(std::move(rules)), m_stop(std::move(stop)) {}

    SheetDifference run(const std::array<QString, 2>& paths) {
        onBothSides([&](size_t side) { m_sheets.at(side).file = SheetFile(paths.at(side), m_stop); });
        matchColumns();
        onBothSides([this](size_t side) { printRows(side); });
        dropEqualRows();
        onBothSides([this](size_t side) { readAmounts(side); });
        pairRows();
        listCells();
        return m_difference;
    }

private:
    static void onBothSides(const std::function<void(size_t)>& work) {
        QFuture<void> other = QtConcurrent::run(work, 1);
        std::optional<Error> failure;
        try {
            work(0);
        } catch (const std::exception& exception) {
            failure = errorFrom(exception);
        }
        other.waitForFinished();
        if (failure) {
            throw Error(*failure);
        }
    }

    /// By heading. Columns with the same heading are matched in their order.
    void matchColumns() {
        const QStringList& before = m_sheets[0].file.header();
        const QStringList& after = m_sheets[1].file.header();
        QList<bool> isMatched(after.size());
        for (qsizetype column = 0; column < before.size(); ++column) {
            qsizetype other = after.indexOf(before[column]);
            while (other >= 0 && std::exchange(isMatched[other], true)) {
                other = after.indexOf(before[column], other + 1);
            }
            if (m_rules.ignored.contains(before[column], Qt::CaseInsensitive)) {
                continue;
            }
            if (other < 0) {
                m_difference.removedColumns << before[column];
                m_difference.cells.append({{}, before[column], Tr::tr("(the whole column)"), {}});
            } else {
                m_sheets[0].file.borrowMark(column, m_sheets[1].file, other);
                m_sheets[1].file.borrowMark(other, m_sheets[0].file, column);
                // Years and postal codes name a row, so no tolerance may blur them.
                const bool holdsNumbers = m_sheets[0].file.holdsNumbers(column) || m_sheets[1].file.holdsNumbers(other);
                m_columns.append({{column, other},
                                  holdsNumbers && !m_sheets[0].file.holdsSameCodes(column, m_sheets[1].file, other)});
            }
        }
        for (qsizetype column = 0; column < after.size(); ++column) {
            if (!isMatched[column] && !m_rules.ignored.contains(after[column], Qt::CaseInsensitive)) {
                m_difference.addedColumns << after[column];
                m_difference.cells.append({{}, after[column], {}, Tr::tr("(the whole column)")});
            }
        }
        m_difference.hasComparedCells = !m_columns.isEmpty();
        m_width = std::ranges::count(m_columns, true, &SharedColumn::holdsNumbers);
    }

    void printRows(size_t side) {
        ComparedSheet& sheet = m_sheets.at(side);
        sheet.rows.reserve(sheet.file.rowCount());
        sheet.file.forEachRow(
            [&](const QStringList& cells, qint64 row) {
                RowPrint& print = sheet.rows.emplace_back(RowPrint{1, 1, row});
                for (const SharedColumn& column : std::as_const(m_columns)) {
                    const qsizetype index = column.index.at(side);
                    size_t& hash = column.holdsNumbers ? print.values : print.key;
                    hash = hashOfCell(cells[index], sheet.file.numberIn(cells[index], index), hash);
                }
            },
            m_stop);
        std::ranges::sort(sheet.rows);
    }

    void dropEqualRows() {
        const auto isBefore = [](const RowPrint& one, const RowPrint& other) {
            return std::tie(one.key, one.values) < std::tie(other.key, other.values);
        };
        std::array<std::vector<RowPrint>, 2> left;
        std::ranges::set_difference(m_sheets[0].rows, m_sheets[1].rows, std::back_inserter(left[0]), isBefore);
        std::ranges::set_difference(m_sheets[1].rows, m_sheets[0].rows, std::back_inserter(left[1]), isBefore);
        m_sheets[0].rows = std::move(left[0]);
        m_sheets[1].rows = std::move(left[1]);
    }

    Amount amountOf(size_t side, const QStringList& cells, const SharedColumn& column) const {
        const qsizetype index = column.index.at(side);
        const std::optional<ShownNumber> number = m_sheets.at(side).file.numberIn(cells[index], index);
        return {number ? number->value() : 0, quint32(hashOfCell(cells[index], number, 1)), number.has_value(),
                number && number->isPercentage};
    }

    /// Only a tolerance needs the amounts of every row. Without one, they only pair up the rows that are listed.
    bool hasAmounts() const {
        return m_rules.tolerance.amount > 0 ||
               std::max(m_sheets[0].rows.size(), m_sheets[1].rows.size()) <= SheetDifference::mostRowsListed;
    }

    void readAmounts(size_t side) {
        ComparedSheet& sheet = m_sheets.at(side);
        if (sheet.rows.empty() || !hasAmounts()) {
            return;
        }
        sheet.amounts.resize(sheet.rows.size() * m_width);
        const auto keep = [&](const QStringList& cells, size_t place) {
            size_t next = place * m_width;
            for (const SharedColumn& column : std::as_const(m_columns)) {
                if (column.holdsNumbers) {
                    sheet.amounts[next++] = amountOf(side, cells, column);
                }
            }
        };
        if (sheet.rows.size() <= SheetDifference::mostRowsListed) {
            QList<qint64> rows;
            std::ranges::transform(sheet.rows, std::back_inserter(rows), &RowPrint::row);
            for (size_t place = 0; const QStringList& cells : sheet.file.rowsAt(rows)) {
                keep(cells, place++);
            }
            return;
        }
        QList<qint32> places(sheet.file.rowCount(), -1);
        for (qint32 place = 0; const RowPrint& print : sheet.rows) {
            places[print.row] = place++;
        }
        sheet.file.forEachRow(
            [&](const QStringList& cells, qint64 row) {
                if (places[row] >= 0) {
                    keep(cells, places[row]);
                }
            },
            m_stop);
    }

    std::span<const Amount> amountsAt(size_t side, size_t place) const {
        const std::vector<Amount>& all = m_sheets.at(side).amounts;
        return all.empty() ? std::span<const Amount>() : std::span(all).subspan(place * m_width, m_width);
    }

    bool areClose(const Amount& before, const Amount& after) const {
        const Tolerance& tolerance = m_rules.tolerance;
        if (!before.isNumber || !after.isNumber || tolerance.amount == 0) {
            return before.hash == after.hash && before.value == after.value;
        }
        const double unit = before.isPercentage || after.isPercentage ? 0.01 : 1;
        // A difference of exactly the tolerance must pass, whatever the rounding of doubles.
        const double rounding = 1e-15 * std::max(std::abs(before.value), std::abs(after.value));
        return std::abs(after.value - before.value) <=
               tolerance.amount * (tolerance.isRelative ? std::abs(before.value) : unit) + rounding;
    }

    /// The number of cells that differ.
    qsizetype distance(size_t before, size_t after) const {
        const std::span<const Amount> others = amountsAt(1, after);
        qsizetype count = 0;
        for (size_t index = 0; const Amount& amount : amountsAt(0, before)) {
            count += areClose(amount, others[index++]) ? 0 : 1;
        }
        return count;
    }

    void pairRows() {
        std::array<size_t, 2> next{};
        std::array<std::vector<size_t>, 2> places;
        const auto keyAt = [&](size_t side) {
            return next.at(side) < m_sheets.at(side).rows.size()
                       ? std::optional(m_sheets.at(side).rows[next.at(side)].key)
                       : std::nullopt;
        };
        while (keyAt(0) || keyAt(1)) {
            throwIfStopped(m_stop);
            const size_t key = std::min(keyAt(0).value_or(SIZE_MAX), keyAt(1).value_or(SIZE_MAX));
            for (const size_t side : {0, 1}) {
                for (places.at(side).clear(); keyAt(side) == key; ++next.at(side)) {
                    places.at(side).push_back(next.at(side));
                }
                std::ranges::sort(places.at(side), [&](size_t one, size_t other) {
                    return std::ranges::lexicographical_compare(amountsAt(side, one), amountsAt(side, other));
                });
            }
            pairRowsOfOneKey(places[0], places[1]);
        }
    }

    void pairRowsOfOneKey(std::vector<size_t>& before, std::vector<size_t>& after) {
        const bool areFew = std::max(before.size(), after.size()) <= mostRowsMatchedFreely;
        const auto isWithinTolerance = [this](size_t one, size_t other) {
            return m_rules.tolerance.amount > 0 && distance(one, other) == 0;
        };
        if (areFew) {
            std::erase_if(before, [&](size_t one) {
                const auto partner =
                    std::ranges::find_if(after, [&](size_t other) { return isWithinTolerance(one, other); });
                const bool isFound = partner != after.end();
                after.erase(partner, partner + (isFound ? 1 : 0));
                return isFound;
            });
        }
        for (size_t index = 0; index < std::max(before.size(), after.size()); ++index) {
            if (index >= before.size()) {
                note(m_difference.addedRows, -1, m_sheets[1].rows[after[index]].row);
            } else if (index >= after.size()) {
                note(m_difference.removedRows, m_sheets[0].rows[before[index]].row, -1);
            } else if (!isWithinTolerance(before[index], after[index])) {
                if (const auto rest = after.begin() + qsizetype(index); areFew) {
                    std::iter_swap(rest, std::ranges::min_element(rest, after.end(), {}, [&](size_t other) {
                                       return distance(before[index], other);
                                   }));
                }
                note(m_difference.changedRows, m_sheets[0].rows[before[index]].row, m_sheets[1].rows[after[index]].row);
            }
        }
    }

    void note(qint64& count, qint64 before, qint64 after) {
        ++count;
        if (m_listed.size() < SheetDifference::mostRowsListed) {
            m_listed.append({before, after});
        }
    }

    QString textOf(size_t side, const QStringList& cells, bool ofNumbers) const {
        QStringList texts;
        for (const SharedColumn& column : m_columns) {
            if (column.holdsNumbers == ofNumbers) {
                texts << cells[column.index.at(side)];
            }
        }
        return texts.join(" · ");
    }

    void listCells() {
        std::ranges::sort(m_listed);
        std::array<QList<QStringList>, 2> cells;
        for (const size_t side : {0, 1}) {
            QList<qint64> rows;
            std::ranges::transform(m_listed, std::back_inserter(rows),
                                   [side](const auto& pair) { return pair.at(side); });
            rows.removeAll(-1);
            cells.at(side) = m_sheets.at(side).file.rowsAt(rows);
        }
        for (const auto& [earlier, later] : std::as_const(m_listed)) {
            if (earlier < 0 || later < 0) {
                const size_t side = earlier < 0 ? 1 : 0;
                const QStringList row = cells.at(side).takeFirst();
                const QString numbers = m_width == 0 ? Tr::tr("(the whole row)") : textOf(side, row, true);
                m_difference.cells.append(
                    {textOf(side, row, false), {}, side == 0 ? numbers : QString(), side == 0 ? QString() : numbers});
                continue;
            }
            const QStringList before = cells[0].takeFirst();
            const QStringList after = cells[1].takeFirst();
            for (const SharedColumn& column : std::as_const(m_columns)) {
                if (column.holdsNumbers && !areClose(amountOf(0, before, column), amountOf(1, after, column))) {
                    m_difference.cells.append({textOf(0, before, false), m_sheets[0].file.header()[column.index[0]],
                                               before[column.index[0]], after[column.index[1]]});
                }
            }
        }
    }

    CompareRules m_rules;
    std::stop_token m_stop;
    std::array<ComparedSheet, 2> m_sheets;
    QList<SharedColumn> m_columns;
    /// How many of them hold numbers.
    size_t m_width = 0;
    /// The earlier and the later row of each difference that is listed; -1 for none.
    QList<std::array<qint64, 2>> m_listed;
    SheetDifference m_difference;
};

} // namespace

Tolerance Tolerance::parse(const QString& text) {
    const bool isRelative = text.trimmed().endsWith('%');
    bool isValid = false;
    const double amount = text.trimmed().chopped(isRelative ? 1 : 0).toDouble(&isValid);
    if (!isValid || !std::isfinite(amount) || amount < 0) {
        throw Error(
            Fault::BadInput,
            Tr::tr("The tolerance must be a number such as 0.5, or a share such as 1%, not %1.").arg(inQuotes(text)));
    }
    return {isRelative ? amount / 100 : amount, isRelative};
}

QString SheetDifference::describe() const {
    return joinSentences(
        {removedColumns.isEmpty() ? QString() : Tr::tr("Removed columns: %1.").arg(someOf(removedColumns, 5)),
         addedColumns.isEmpty() ? QString() : Tr::tr("New columns: %1.").arg(someOf(addedColumns, 5)),
         changedRows == 0 ? QString() : Tr::tr("%Ln row(s) has(have) other numbers.", nullptr, int(changedRows)),
         removedRows == 0 ? QString() : Tr::tr("%Ln row(s) went.", nullptr, int(removedRows)),
         addedRows == 0 ? QString() : Tr::tr("%Ln row(s) is(are) new.", nullptr, int(addedRows)),
         changedRows + removedRows + addedRows > mostRowsListed
             ? Tr::tr("The cells of only %L1 rows are listed.").arg(mostRowsListed)
             : QString()});
}

SheetDifference compareSheets(const QString& beforePath, const QString& afterPath, const CompareRules& rules,
                              const std::stop_token& stop) {
    return SheetComparer(rules, stop).run({beforePath, afterPath});
}

} // namespace tw
