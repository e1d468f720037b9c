#pragma once

#include "ui/context/page.h"
#include "ui/kit/actions.h"

#include <QPointer>
#include <QTreeWidget>

namespace tw {

/// The sections of the window. The one that is open also lists its pages. Each row triggers the page's "go:" action.
class SideBar : public QTreeWidget {
    Q_OBJECT

public:
    SideBar(const QList<SectionSpec>& sections, const Actions& actions);

    /// Highlights the page and expands its section. For a page that has no row, the side bar stays as it is.
    void showLocation(const Location& location);
    void setSavedQuestions(const QList<QAction*>& actions);
    /// Shows a number beside the section that this page leads. Zero shows none.
    void setCount(const QString& page, qsizetype count);
    /// Lists the rows again, without the pages whose actions are hidden.
    void fill();

protected:
    void drawBranches(QPainter* /*painter*/, const QRect& /*rect*/, const QModelIndex& /*index*/) const override {}

private:
    void addRow(const QIcon& icon, const QString& text, const QString& actionId, bool isCurrent);

    const QList<SectionSpec>& m_sections;
    const Actions& m_actions;
    Location m_location;
    QHash<QString, qsizetype> m_counts;
    QList<QPointer<QAction>> m_saved;
};

} // namespace tw
