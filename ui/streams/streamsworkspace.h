#pragma once

#include "ui/frame/workspace.h"

#include <QTabBar>

namespace tw {

class Browser;

/// A workspace that is a tab for each of some streams.
class StreamsWorkspace : public Workspace {
    Q_OBJECT
public:
    static WorkspaceSpec spec(const QString& id, const QString& title, const QString& icon,
                              const QStringList& streamNames);

    StreamsWorkspace(Shell& shell, QString id, QStringList streamNames);
    void showLocation(const Location& location) override;

private:
    void showStream(const QString& name);

    Shell& m_shell;
    QString m_id;
    QStringList m_names;
    QString m_current;
    QTabBar* m_tabs;
    Browser* m_browser;
};

} // namespace tw
