#pragma once

#include "models/syncdriver.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/page.h"
#include "ui/kit/actions.h"
#include "ui/tables/tables.h"

#include <QCheckBox>
#include <QStackedWidget>
#include <QTabBar>

namespace tw {

class GraphPage;
class ItemPicker;

/// The graph and the reports about one item.
class LineagePage : public WindowPage {
    Q_OBJECT

public:
    LineagePage(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator, Selection& selection,
                SyncDriver& sync);

    static QList<PageSpec::Part> parts();
    static std::optional<Location> locate(const Record& record);
    void showLocation(const Location& location) override;

private:
    void addPage(const QString& section, const QString& title, QWidget* page);
    QWidget* makeRetirementPage();

    void setItem(const ItemRef& item);
    /// Shows the item's name in the picker. If there is no item yet, chooses one to start from.
    void showItem();
    void setSources();

    OpenSite& m_site;
    Tables& m_tables;
    Actions& m_actions;
    Navigator& m_navigator;
    ItemRef m_item;
    ItemRef m_shownItem;
    QStringList m_sections;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    ItemPicker* m_picker;
    GraphPage* m_graph;
    ReportView* m_impact;
    ReportView* m_upstream;
    ReportView* m_retire;
    ReportView* m_certify;
    QCheckBox* m_withParts;
};

/// Registers "Show lineage", for as long as `owner` lasts.
void addLineageActions(Actions& actions, Navigator& navigator, Selection& selection, QWidget* owner);

} // namespace tw
