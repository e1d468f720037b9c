#pragma once

#include "ui/frame/workspace.h"

#include <QTabBar>

namespace tw {

class Browser;

/// A workspace that is a tab for each of some streams.
class StreamsWorkspace : public Workspace {
    Q_OBJECT
public:
    static WorkspaceSpec spec(const QString& id, const QString& title, const QString& icon, const Kinds& kinds,
                              const std::function<void(StreamsWorkspace&, Shell&)>& extend = {});

    StreamsWorkspace(Shell& shell, QString id, const Kinds& kinds);
    void showLocation(const Location& location) override;
    /// A tab that shows something other than a stream.
    void addPage(int position, const QString& section, const QString& title, QWidget* page);
    /// Shown above one stream's table.
    void addHeader(const QString& streamName, QWidget* header);

private:
    void showSection(const QString& name);

    Shell& m_shell;
    QString m_id;
    QStringList m_names;
    QString m_current;
    QTabBar* m_tabs;
    Browser* m_browser;
    /// By section.
    QHash<QString, QWidget*> m_extras;
};

} // namespace tw
