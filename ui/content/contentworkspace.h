#pragma once

#include "models/projectmodel.h"
#include "ui/frame/workspace.h"

#include <QTreeView>

namespace tw {

class Browser;

/// The project tree, and what is in the chosen project and below it.
class ContentWorkspace : public Workspace {
    Q_OBJECT
public:
    explicit ContentWorkspace(Shell& shell);

    static std::optional<Location> locate(const Record& record);
    void showLocation(const Location& location) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    ItemRef project() const;
    void showPlace();
    void selectProject();
    void noteLocation();

    Shell& m_shell;
    ProjectModel m_places;
    QTreeView* m_tree;
    Browser* m_browser;
    QString m_place = ProjectModel::everything;
    /// Tells when the chosen project has been moved, perhaps into a folded branch.
    QPersistentModelIndex m_parentShown;
    bool m_showingViews = false;
    bool m_moving = false;
};

} // namespace tw
