#pragma once

#include "models/policyfile.h"
#include "models/reloader.h"
#include "services/audit/audit.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/page.h"
#include "ui/kit/settingsdialog.h"
#include "ui/tables/tables.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace tw {

/// The list of audits with their counts, beside the findings of the selected audit and a button to fix them.
class AuditPage : public WindowPage {
    Q_OBJECT

public:
    AuditPage(OpenSite& site, Tables& tables, Navigator& navigator, PolicyFile& policy, SettingsPages& settingsPages);

    void showLocation(const Location& location) override;

private:
    QWidget* makeRuleList();
    void listRules();
    void showCounts(const QList<RuleCount>& counts);
    void showFindings();
    ReportView::Source findingsSource() const;
    void showPolicyName();
    void enableButtons();

    /// The selected findings, without accepted and unknown ones.
    QList<Finding> chosenFindings() const;
    void fix();
    void accept();

    void exportReport();

    OpenSite& m_site;
    Navigator& m_navigator;
    PolicyFile& m_policy;
    SettingsPages& m_settingsPages;
    QString m_rule = auditRuleIds().first();

    QList<AuditRule> m_listed;
    QTreeWidget* m_rules;
    QLabel* m_policyName;
    QLabel* m_title;
    QLabel* m_meaning;

    QCheckBox* m_everything;
    ReportView* m_findings;
    QToolButton* m_selectAll;
    QToolButton* m_fix;
    QToolButton* m_accept;
    Reloader m_reloader;
};

} // namespace tw
