#pragma once

#include "services/cache/database.h"

#include <QAbstractTableModel>

namespace tw {

/// Rows held in memory: a query's result, a preview, a plan.
class TableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum class Style {
        Exact,   ///< Keys and values just as they are.
        Readable ///< Keys as words, times relative, states coloured.
    };

    explicit TableModel(Style style, QObject* parent = nullptr) : QAbstractTableModel(parent), m_style(style) {}

    const Table& table() const { return m_table; }
    QVariant cell(int row, const QString& key) const {
        return m_table.rows.value(row).value(m_table.keys.indexOf(key));
    }
    /// A table of the same shape replaces the values and keeps the selection.
    void setTable(const Table& table);
    void setRow(int row, const QVariantList& values);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_table.rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_table.keys.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// A column of this name holds flags that the person can tick.
    static inline const QString tickKey = "ticked";
    /// For sorting.
    static constexpr int ValueRole = Qt::EditRole;

signals:
    void ticked();

private:
    Style m_style;
    Table m_table;
};

} // namespace tw
