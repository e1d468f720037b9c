#pragma once

#include "ui/features/access/outcomemodel.h"
#include "ui/plans/planform.h"

#include <QComboBox>
#include <QTableView>

namespace tw {

class RuleGrid;

/// Edits the permissions of some items in a grid, above a preview of what each user could then do.
class RuleDialog : public PlanForm {
    Q_OBJECT

public:
    /// Opens the dialog. For an item in a locked project, or a view of a workbook that shows tabs, it edits the project
    /// or workbook that holds the permissions.
    static void edit(OpenSite& site, const QList<Record>& items, QWidget* parent);

    /// Asks for confirmation before discarding edits.
    void reject() override;

private:
    RuleDialog(OpenSite& site, RuleDraft draft, QWidget* parent);
    /// The draft. Throws if nothing has been changed.
    const RuleDraft& edited() const;
    QWidget* makeTools(OpenSite& site);
    QWidget* makeOutcome();
    QString scope() const { return m_tabs->tabData(m_tabs->currentIndex()).toString(); }
    void showScope();
    void showOutcome();

    RuleDraft m_draft;
    OutcomeModel m_outcome;
    QTabBar* m_tabs;
    RuleGrid* m_grid;
    QComboBox* m_holders;
    QLabel* m_summary;
    QTableView* m_people;
};

} // namespace tw
