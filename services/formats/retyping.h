#pragma once

#include <QMultiHash>
#include <QString>

namespace tw {

/// What a spreadsheet may have done by itself to a cell that held `original`.
enum class Retyping {
    None,        ///< Any difference is the person's own.
    Whole,       ///< It accounts for the whole difference: 007 has become 7, 2024-01 Jan-24, or 売上 ??.
    LostLetters, ///< Letters have become question marks, and there are other differences too.
};

Retyping retypingOf(const QString& cell, const QString& original);
/// The cell is damaged whatever it held: a spreadsheet's error, a rounded number, or text in the wrong encoding.
bool isPlainlyDamaged(const QString& cell);

/// Finds, among many texts, one that a cell is a retyping of.
class RetypingIndex {
public:
    void add(const QString& original);
    /// Empty if there is none.
    QString originalOf(const QString& cell) const;

private:
    /// By what retyping leaves of them.
    QMultiHash<QString, QString> m_originals;
};

} // namespace tw
