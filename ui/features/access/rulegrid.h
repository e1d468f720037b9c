#pragma once

#include "services/access/ruledraft.h"

#include <QStandardItemModel>
#include <QTableView>

namespace tw {

/// The number of columns that come before the capabilities in a grid.
constexpr int leadingColumns = 2;
/// Gives grids the same style and column widths, so that one can line up under the header of another.
void setUpGrid(QTableView& grid, const QString& objectName, const QString& accessibleName);
void sizeGridColumns(QTableView& grid);

/// The grid for one scope of a draft, with a row for each user or group and a column for each capability. A click or
/// Space cycles a cell through allowed, denied and unspecified.
class RuleGrid : public QTableView {
    Q_OBJECT

public:
    explicit RuleGrid(RuleDraft& draft);

    void showScope(const QString& scope);
    void goToRow(const QString& rowId);

signals:
    void edited();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addRow(const QString& rowId);
    void updateRow(int row);
    void cycle(const QModelIndex& cell);

    RuleDraft& m_draft;
    Kind m_kind{};
    QStringList m_rowIds;
    QStandardItemModel m_cells;
};

} // namespace tw
