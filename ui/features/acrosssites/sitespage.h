#pragma once

#include "models/policyfile.h"
#include "models/reloader.h"
#include "ui/context/page.h"
#include "ui/context/selection.h"
#include "ui/context/sites.h"
#include "ui/kit/actions.h"

#include <QComboBox>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace tw {

class SitesReportPage;

/// Reports across all sites, read from their caches: an overview, what needs attention, one person's accounts,
/// licences, and a comparison of a project on two sites.
class SitesPage : public WindowPage {
    Q_OBJECT
public:
    using OffboardForm = std::function<void(OpenSite&, QWidget* parent, const QList<Record>& users)>;

    SitesPage(OpenSite& site, Sites sites, Actions& actions, Selection& selection, Navigator& navigator,
              const PolicyFile& policy, OffboardForm offboard);

    static QList<PageSpec::Part> parts();
    void showLocation(const Location& location) override;

private:
    SitesReportPage* makeReport(const QString& objectName, const QString& title, const QList<QWidget*>& controls = {});
    SitesReportPage* makeOverview();
    SitesReportPage* makeToday();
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
    Selection& m_selection;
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
    QToolButton* m_syncAll = nullptr;
    /// The report of each tab, in the order of the tabs.
    QList<SitesReportPage*> m_reports;
    Reloader m_contentReloader;
};

} // namespace tw
