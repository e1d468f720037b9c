#pragma once

#include "models/projectmodel.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/page.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/tables/tables.h"

#include <QTreeView>

namespace tw {

class Browser;

/// The project tree, beside the content of the selected project and its nested projects.
class ContentPage : public WindowPage {
    Q_OBJECT
public:
    ContentPage(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator, Selection& selection);

    static std::optional<Location> locate(const Record& record);
    void showLocation(const Location& location) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    ItemRef project() const;
    void leaveIfGone();
    void moveProject(const QString& id, const QString& parentId);
    void moveContent(const QList<RowKey>& keys, const QString& projectId);
    void showPlace();
    void selectProject();
    void noteLocation();

    OpenSite& m_site;
    Actions& m_actions;
    Navigator& m_navigator;
    Selection& m_selection;
    ProjectModel m_places;
    QTreeView* m_tree;
    Browser* m_browser;
    QString m_place = ProjectModel::everything;
    /// The parent under which the selected project was last shown. It reveals that the project has moved, perhaps into
    /// a collapsed branch.
    QPersistentModelIndex m_parentShown;
    bool m_showingViews = false;
    Location m_noted;
    bool m_moving = false;
};

} // namespace tw
