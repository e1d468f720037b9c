#pragma once

#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/workspace.h"
#include "ui/features/access/reviewspage.h"
#include "ui/tables/tables.h"

#include <QStackedWidget>
#include <QTabBar>

namespace tw {

class ItemPage;

/// Who can see what, and why: by item, by person, two people side by side, and by table or column.
/// Also what has changed, and the reviews.
class AccessWorkspace : public Workspace {
    Q_OBJECT

public:
    AccessWorkspace(OpenSite& site, Tables& tables, Navigator& navigator, const ReviewMailer& mail);

    /// Where the access of, or to, an item is shown.
    static std::optional<Location> placeFor(const ItemRef& item);
    void showLocation(const Location& location) override;

private:
    void addPage(const QString& section, const QString& title, const Question& question);
    void addTab(const QString& section, const QString& title, QWidget* page);

    OpenSite& m_site;
    Tables& m_tables;
    Navigator& m_navigator;
    QStringList m_sections{"item"};
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    ItemPage* m_itemPage;
};

} // namespace tw
