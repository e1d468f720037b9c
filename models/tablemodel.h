#pragma once

#include "models/display.h"
#include "services/cache/database.h"

#include <QAbstractTableModel>

namespace tw {

struct Verdict;

/// Rows held in memory: a query's result or a report.
class TableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum class Style {
        Exact,   ///< Keys and values just as they are.
        Readable ///< Labels in place of keys, times relative, states coloured.
    };

    explicit TableModel(Style style, QObject* parent = nullptr) : QAbstractTableModel(parent), m_style(style) {}

    const Table& table() const { return m_table; }
    QVariant cell(int row, const QString& key) const { return m_table.cell(row, key); }
    void setTable(const Table& table);
    Style style() const { return m_style; }
    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_table.rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_table.columns.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// The role that gives a cell's raw value, for sorting.
    static constexpr int ValueRole = Qt::EditRole;

private:
    Tone toneOfCell(int row, const Column& column) const;

    Style m_style;
    Table m_table;
};

/// The data for one role of a cell that holds a verdict.
QVariant verdictData(const Verdict& verdict, int role);

} // namespace tw
