#pragma once

#include "services/access/ruledraft.h"

#include <QStandardItemModel>
#include <QTableView>

namespace tw {

/// The columns of a grid that come before its capabilities.
constexpr int leadingColumns = 2;
/// Gives grids the same look and widths, so that one can stand under the header of another.
void setUpGrid(QTableView& grid, const QString& objectName, const QString& accessibleName);
void sizeGridColumns(QTableView& grid);

/// One scope of a draft: grantees down, capabilities across. A click or Space cycles a cell.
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
