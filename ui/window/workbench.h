#pragma once

#include "models/policyfile.h"
#include "ui/context/sites.h"
#include "ui/context/workspace.h"
#include "ui/kit/settingsdialog.h"
#include "ui/tables/tables.h"

#include <QStackedWidget>
#include <QToolBar>

namespace tw {

/// Everything that shows one open site. It owns what the features share, hands each what it needs, and puts their
/// workspaces behind the side bar.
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
    /// In the order of the side bar.
    const QList<WorkspaceSpec>& workspaces() const { return m_specs; }
    QWidget* currentWorkspace() const { return m_pages->currentWidget(); }

protected:
    /// A file of edits is applied, and a workbook or data source published.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In features.cpp, the one file that names them all.
    void addFeatureActions(const Profiles& profiles);
    QList<WorkspaceSpec> featureWorkspaces();

    void addActions();
    QToolBar* makeSideBar();
    static void addToSideBar(QToolBar* bar, QAction* action);
    void addQuestions(QToolBar* sideBar);
    void showLocation(const Location& location);
    void openItem(const ItemRef& item);

    OpenSite& m_site;
    Actions& m_actions;
    SettingsPages& m_settingsPages;
    QSettings& m_settings;
    Sites m_sites;
    SyncDriver m_sync;
    Navigator m_navigator;
    Selection m_selection;
    PolicyFile m_policy;
    Tables m_tables;
    QList<WorkspaceSpec> m_specs;
    QHash<QString, Workspace*> m_made;
    QStackedWidget* m_pages;
};

} // namespace tw
