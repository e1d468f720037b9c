#pragma once

#include "models/policyfile.h"
#include "ui/context/sites.h"
#include "ui/context/workspace.h"
#include "ui/kit/actions.h"

#include <QComboBox>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

namespace tw {

class SitesReportPage;

/// All sites together, from their caches: an overview, one person everywhere, licences, and a project on two of them.
class SitesWorkspace : public Workspace {
    Q_OBJECT
public:
    using OffboardForm = std::function<void(OpenSite&, QWidget* parent, const QList<Record>& users)>;

    SitesWorkspace(OpenSite& site, Sites sites, Actions& actions, Navigator& navigator, const PolicyFile& policy,
                   OffboardForm offboard);

    void showLocation(const Location& location) override;

private:
    SitesReportPage* makeOverview();
    SitesReportPage* makePerson();
    SitesReportPage* makeComparison();
    void setSites(const QList<KnownSite>& sites);
    void reload();
    KnownSite siteNamed(const QString& name) const;
    void syncAll();
    void offboardEverywhere();
    void promoteSelected();

    OpenSite& m_site;
    Sites m_sites;
    Actions& m_actions;
    Navigator& m_navigator;
    const PolicyFile& m_policy;
    OffboardForm m_offboard;
    QList<KnownSite> m_known;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    QLineEdit* m_person;
    QLineEdit* m_project;
    QComboBox* m_from;
    QComboBox* m_to;
    QPushButton* m_syncAll = nullptr;
    /// In the order of the tabs.
    QList<SitesReportPage*> m_reports;
};

} // namespace tw
