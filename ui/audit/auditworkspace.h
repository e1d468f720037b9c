#pragma once

#include "models/reloader.h"
#include "services/audit/audit.h"
#include "ui/frame/workspace.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace tw {

class ReportView;

/// The rules with their counts, and the findings of the chosen one with its fix.
class AuditWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit AuditWorkspace(Shell& shell);

    void showLocation(const Location& location) override;

private:
    QWidget* makeRuleList();
    void showCounts(const QList<RuleCount>& counts);
    void showFindings();
    void enableButtons();

    /// Those that are selected; with none, all that the filter lets through.
    QList<Finding> chosenFindings() const;
    void fix();
    void accept();
    void choosePolicy();
    void exportReport();

    Shell& m_shell;
    QString m_rule = auditRuleIds().first();

    QTreeWidget* m_rules;
    QLabel* m_policyName;
    QLabel* m_title;

    QCheckBox* m_everything;
    QPushButton* m_fix;
    QPushButton* m_accept;
    ReportView* m_findings;
    Reloader m_reloader;
};

} // namespace tw
