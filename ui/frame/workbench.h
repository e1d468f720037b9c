#pragma once

#include "ui/frame/workspace.h"

#include <QStackedWidget>

namespace tw {

/// Everything that shows one open site: the side bar, its workspaces and their actions.
class Workbench : public QWidget {
    Q_OBJECT
public:
    Workbench(Site& site, const Profile& profile, QSettings& settings, Actions& actions,
              std::function<void(Tone, const QString&)> report, QWidget* parent = nullptr);
    ~Workbench() override;

    Shell& shell() { return m_shell; }
    SyncDriver& sync() { return m_sync; }
    Navigator& navigator() { return m_navigator; }

protected:
    /// A file of edits is applied, and a workbook or data source published.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addActions();
    QWidget* makeSideBar();
    void showLocation(const Location& location);
    void openItem(const ItemRef& item);

    SyncDriver m_sync;
    Navigator m_navigator;
    Selection m_selection;
    PolicyFile m_policy;
    Shell m_shell;
    QList<WorkspaceSpec> m_specs = workspaces();
    QHash<QString, Workspace*> m_made;
    QStackedWidget* m_pages;
};

} // namespace tw
