#pragma once

#include <QStringList>

#include <stop_token>

// Comparing two exports of one sheet. The order of rows and columns does not count, and numbers count by their value.

namespace tw {

struct Tolerance {
    /// In the units that the cell shows or, if `isRelative`, as a share of the earlier value.
    double amount = 0;
    bool isRelative = false;

    /// Reads "0.5" or "1%". Throws Fault::BadInput.
    static Tolerance parse(const QString& text);
};

struct CompareRules {
    Tolerance tolerance;
    /// Columns, in any letter case.
    QStringList ignored;
};

struct CellDifference {
    /// The row's values that are not numbers.
    QString key;
    /// Empty for a whole row that came or went.
    QString column;
    /// Null where there is no such row or column.
    QString before;
    QString after;
};

struct SheetDifference {
    static constexpr qsizetype mostRowsListed = 10'000;

    QStringList addedColumns;
    QStringList removedColumns;
    qint64 changedRows = 0;
    qint64 addedRows = 0;
    qint64 removedRows = 0;
    /// Of the columns that came or went, and of up to `mostRowsListed` rows.
    QList<CellDifference> cells;
    /// False if no column was left to compare.
    bool hasComparedCells = false;

    bool isEmpty() const {
        return addedColumns.isEmpty() && removedColumns.isEmpty() && changedRows + addedRows + removedRows == 0;
    }
    /// In sentences.
    QString describe() const;
};

/// Takes time in proportion to the files, and about 60 bytes of memory for each row. With a tolerance, each number in a
/// row that differs takes 16 more.
SheetDifference compareSheets(const QString& beforePath, const QString& afterPath, const CompareRules& rules,
                              const std::stop_token& stop);

} // namespace tw
