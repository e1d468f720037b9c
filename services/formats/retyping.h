#pragma once

#include <QMultiHash>
#include <QString>

namespace tw {

/// Whether a spreadsheet's automatic conversions explain how a cell differs from its `original` value.
enum class Retyping {
    None,        ///< Any difference is the user's own edit.
    Whole,       ///< Conversion explains the whole difference: 007 became 7, 2024-01 became Jan-24, or 売上 became ??.
    LostLetters, ///< Letters have become question marks, and there are other differences too.
};

Retyping retypingOf(const QString& cell, const QString& original);
/// Whether the cell is damaged, whatever it held before: a formula error, a rounded number, or text in the wrong
/// encoding.
bool isPlainlyDamaged(const QString& cell);

/// Finds, among many texts, the one that a spreadsheet may have converted into a given cell.
class RetypingIndex {
public:
    void add(const QString& original);
    /// Empty if there is none.
    QString originalOf(const QString& cell) const;

private:
    /// The texts, keyed by the part of each that survives conversion.
    QMultiHash<QString, QString> m_originals;
};

} // namespace tw
