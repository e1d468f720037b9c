#pragma once

#include "models/policyfile.h"
#include "models/todaymodel.h"
#include "ui/context/page.h"
#include "ui/context/sites.h"
#include "ui/kit/settingsdialog.h"
#include "ui/tables/tables.h"

#include <QLabel>
#include <QStackedWidget>

namespace tw {

class SideBar;
struct ListSpec;

/// The part of the window that shows one open site. It owns the objects that the features share, passes each feature
/// those that it needs, and shows the features' pages beside the side bar.
class Workbench : public QWidget {
    Q_OBJECT

public:
    Workbench(OpenSite& site, Actions& actions, SettingsPages& settingsPages, QSettings& settings,
              const Profiles& profiles, Sites sites);
    ~Workbench() override;

    OpenSite& site() { return m_site; }
    SyncDriver& sync() { return m_sync; }
    Navigator& navigator() { return m_navigator; }
    Selection& selection() { return m_selection; }
    /// All the pages, in the order of the side bar.
    QList<PageSpec> pages() const;
    QWidget* currentPage() const { return m_pages->currentWidget(); }

protected:
    /// A dropped file of edits is previewed as a plan. For a workbook or data source, the user chooses whether to look
    /// inside it or publish it.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In features.cpp and sections.cpp, the only files that name the features.
    void addFeatureActions(const Profiles& profiles);
    void addQuestions();
    /// Opens “Replace data source”. `replacement` may be null.
    void openReplacement(const Record& old, const Record& replacement, QWidget* parent);
    QList<SectionSpec> makeSections();
    SectionSpec todaySection();
    SectionSpec contentSection();
    SectionSpec dataSection();
    SectionSpec stewardshipSection();
    SectionSpec permissionsSection();
    SectionSpec peopleSection();
    SectionSpec schedulesSection();
    SectionSpec historySection();
    SectionSpec siteSection();
    PageSpec listOf(const PageSpec& page, const ListSpec& list);
    PageSpec makeItemPageSpec();

    void addActions();
    void addPageActions();
    void showLocation(const Location& location);
    void openItem(const ItemRef& item);
    void revealItem(const ItemRef& item);
    void hideAbsentPages(const Kinds& absent);

    OpenSite& m_site;
    Actions& m_actions;
    SettingsPages& m_settingsPages;
    QSettings& m_settings;
    Sites m_sites;
    PolicyFile m_policy;
    SyncDriver m_sync;
    Navigator m_navigator;
    Selection m_selection;
    TodayModel m_today;
    Tables m_tables;
    QList<SectionSpec> m_sections;
    QHash<QString, QWidget*> m_made;
    QLabel* m_title;
    QLabel* m_about;
    QWidget* m_heading;
    QStackedWidget* m_pages;
    SideBar* m_sideBar;
    /// Learns which kinds of data the site does not have.
    Reloader m_absentReloader;
};

} // namespace tw
