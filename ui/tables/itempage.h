#pragma once

#include "ui/context/page.h"
#include "ui/tables/tables.h"

class QHBoxLayout;
class QLabel;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace tw {

struct Relation;

/// A tab that a feature adds to the page of an item.
struct ItemTab {
    /// The `Location::part` that leads to this tab.
    QString id;
    QString title;
    Kinds kinds;
    std::function<QWidget*(const Record&)> make;
};

/// The full page of one item: its actions, its fields, and a tab for each thing that belongs with it.
class ItemPage : public WindowPage {
    Q_OBJECT

public:
    ItemPage(Tables& tables, Actions& actions, Navigator& navigator, Selection& selection, QList<ItemTab> featureTabs);

    void showLocation(const Location& location) override;

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void present(const Record& record);
    void makeButtons(Kind kind);
    void makeTabs(const Record& record);
    QWidget* makeRelation(const Relation& relation);
    void showPart();
    void followSelection();

    Tables& m_tables;
    Actions& m_actions;
    Navigator& m_navigator;
    Selection& m_selection;
    QList<ItemTab> m_featureTabs;
    ItemRef m_item;
    /// The item that the tabs were made for.
    ItemRef m_shown;
    QString m_part;
    QLabel* m_icon;
    QLabel* m_title;
    QLabel* m_kind;
    QHBoxLayout* m_heading;
    QHash<QToolButton*, QAction*> m_buttons;
    QTabBar* m_tabs;
    QStackedWidget* m_parts;
    DetailsPane* m_facts;
};

/// The id of the page, for a `Location`.
inline const QString itemPageId = "item";

} // namespace tw
