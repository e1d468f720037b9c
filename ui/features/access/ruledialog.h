#pragma once

#include "ui/features/access/outcomemodel.h"
#include "ui/plans/planform.h"

#include <QComboBox>

namespace tw {

class RuleGrid;

/// Edits the rules of some items as a grid, above what they would come to for each person.
class RuleDialog : public PlanForm {
    Q_OBJECT

public:
    /// Under a lock, or for a view of a workbook with tabs, it opens on the item that holds the rules.
    static void edit(OpenSite& site, const QList<Record>& items, QWidget* parent);

    /// Asks before it drops edits.
    void reject() override;

private:
    RuleDialog(OpenSite& site, RuleDraft draft, QWidget* parent);
    /// Throws if nothing has been changed.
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
