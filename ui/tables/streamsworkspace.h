#pragma once

#include "ui/context/workspace.h"
#include "ui/tables/tables.h"

#include <QTabBar>

namespace tw {

/// A tab that lists a stream, or shows a page in its place.
struct ListTab {
    Kind kind{};
    /// The actions that get a button below the table, by id.
    QStringList buttons;
    QString nothingText;
    /// Makes what stands above the table.
    std::function<QWidget*()> header;
    std::function<QWidget*()> page;
    // The stream's name and plural, unless given.
    QString section;
    QString title;
};

/// A workspace that is a tab for each of some streams.
class StreamsWorkspace : public Workspace {
    Q_OBJECT

public:
    /// Completes a spec that has its id, title, icon and page of the manual.
    static WorkspaceSpec spec(WorkspaceSpec spec, QList<ListTab> tabs, Tables& tables, Navigator& navigator,
                              SyncDriver& sync);

    void showLocation(const Location& location) override;

private:
    StreamsWorkspace(QString id, QList<ListTab> tabs, Tables& tables, Navigator& navigator, SyncDriver& sync);
    void showSection(const QString& section);

    Navigator& m_navigator;
    SyncDriver& m_sync;
    QString m_id;
    QList<ListTab> m_tabs;
    QString m_current;
    QTabBar* m_tabBar;
    Browser* m_browser;
    /// The headers and pages that have been made, by section.
    QHash<QString, QWidget*> m_extras;
};

} // namespace tw
