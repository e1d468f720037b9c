#include "ui/tables/itempage.h"

#include "services/domain/field.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"
#include "ui/tables/browser.h"
#include "ui/tables/detailspane.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/recordview.h"
#include "ui/tables/relations.h"

#include <QHideEvent>
#include <QStackedWidget>
#include <QTabBar>

namespace tw {
namespace {

/// The actions that people take most often on a kind of item. The others are under "Actions".
QStringList mainActionsOf(Kind kind) {
    static const QMap<Kind, QStringList> byKind{
        {Kind::Workbook, {"tag", "move", "owner"}},    {Kind::Datasource, {"refresh", "changePassword"}},
        {Kind::Flow, {"run", "move", "owner"}},        {Kind::View, {"exportData", "tag"}},
        {Kind::Project, {"editProject", "editRules"}}, {Kind::User, {"role", "addMember", "offboard"}},
        {Kind::Group, {"addMember", "deleteGroup"}}};
    return byKind.value(kind) << "moreActions";
}

} // namespace

ItemPage::ItemPage(Tables& tables, Actions& actions, Navigator& navigator, Selection& selection,
                   QList<ItemTab> featureTabs)
    : m_tables(tables), m_actions(actions), m_navigator(navigator), m_selection(selection),
      m_featureTabs(std::move(featureTabs)), m_icon(plainLabel()), m_title(plainLabel({}, "title")),
      m_kind(plainLabel({}, "muted")), m_heading(row({m_icon}, {14, 10, 10, 0})),
      m_tabs(tabBar("itemTabs", tr("Parts of the item"))), m_parts(new QStackedWidget), m_facts(tables.details()) {
    m_title->setObjectName("itemTitle");
    for (QLabel* label : {m_title, m_kind}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    m_heading->addLayout(column(nullptr, {m_title, m_kind}), 1);
    m_facts->hideHeading();
    m_facts->setMinimumWidth(240);
    QWidget* top = panel(column(nullptr, {panel(m_heading), panel(row({m_tabs}, {8, 0, 0, 0}), "header")}), "sheet");
    column(this, {top, tables.splitter("item")->withPanes(m_parts, m_facts, {860, 300})})->setStretch(1, 1);
    setFocusProxy(m_tabs);

    connect(m_facts, &DetailsPane::shown, this, &ItemPage::present);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        m_part = m_tabs->tabData(index).toString();
        showPart();
        m_navigator.amend({itemPageId, m_part, m_item});
    });
    // Queued, so that the actions have been enabled first.
    connect(&selection, &Selection::changed, this, &ItemPage::followSelection, Qt::QueuedConnection);
}

void ItemPage::showLocation(const Location& location) {
    m_part = location.part;
    if (std::exchange(m_item, location.item) != location.item) {
        // Clear the page, so that the previous item's data is not mistaken for this item's.
        present({});
    }
    m_facts->showSubject(m_item);
    m_selection.setItems(this, {m_item});
    showPart();
}

void ItemPage::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) {
        m_selection.clearFrom(this);
    }
}

void ItemPage::present(const Record& record) {
    if (record.isNull()) {
        m_icon->clear();
        m_title->clear();
        m_kind->clear();
    } else {
        QStringList where{record.stream().singular, record[field::fullName], record[field::projectPath],
                          record.kind() == Kind::Project ? record[field::path] : record[field::workbookName]};
        where.removeAll(QString());
        m_icon->setPixmap(itemIcon(record.stream().icon).pixmap(26));
        m_title->setText(shortened(record.name(), 72));
        m_kind->setText(where.join(" · ").simplified());
    }
    const ItemRef item = record.isNull() ? ItemRef() : record.ref();
    if (std::exchange(m_shown, item) == item) {
        return;
    }
    const QSignalBlocker quiet(m_tabs);
    qDeleteAll(std::exchange(m_buttons, {}).keys());
    while (m_tabs->count() > 0) {
        m_tabs->removeTab(0);
        delete m_parts->widget(0);
    }
    m_facts->show();
    if (!record.isNull()) {
        makeButtons(record.kind());
        makeTabs(record);
        showPart();
        followSelection();
    }
}

void ItemPage::makeButtons(Kind kind) {
    for (const QString& id : mainActionsOf(kind)) {
        QAction* action = m_actions.find(id);
        QToolButton* added = toolButton(id + "OfItem", action->text(), m_actions.specOf(action).icon);
        m_buttons[added] = action;
        m_heading->addWidget(added);
        // These act on the page's item, also while rows of one of its tabs are selected.
        connect(added, &QToolButton::clicked, this,
                [this, action] { m_selection.selectThen(this, m_item, [action] { action->trigger(); }); });
    }
}

void ItemPage::makeTabs(const Record& record) {
    const auto add = [this](const QString& id, const QString& title, const std::function<QWidget*()>& make) {
        m_parts->addWidget(lazily(make));
        m_tabs->setTabData(m_tabs->addTab(title), id);
    };
    const QList<Relation> relations = relationsOf(record);
    const auto addRelations = [&](bool areLast) {
        for (const Relation& relation : relations) {
            if (relation.comesLast == areLast) {
                add(relation.title, relation.title, [this, relation] { return makeRelation(relation); });
            }
        }
    };
    addRelations(false);
    for (const ItemTab& tab : std::as_const(m_featureTabs)) {
        if (tab.kinds.contains(record.kind())) {
            add(tab.id, tab.title, [make = tab.make, record] { return make(record); });
        }
    }
    addRelations(true);
    // A hidden tab bar does not tell its layout that it has grown.
    m_tabs->updateGeometry();
}

QWidget* ItemPage::makeRelation(const Relation& relation) {
    if (relation.report) {
        ReportView* report = m_tables.report(relation.title);
        report->setSource(relation.report);
        QAction* action = m_actions.find(relation.action);
        connect(report->footer().addButton(relation.action + "OfItem", action->text(), m_actions.specOf(action).icon),
                &QToolButton::clicked, this,
                [this, action] { m_selection.selectThen(this, m_item, [action] { action->trigger(); }); });
        return report;
    }
    Browser* list = m_tables.browser();
    list->hideDetails();
    list->setStreams(relation.query.streams, relation.columns);
    list->filters().saveButton().hide();
    list->view().setObjectName("related");
    list->view().setAccessibleName(relation.title);
    list->footer().addActionButtons(relation.action.isEmpty() ? QStringList() : QStringList{relation.action});
    list->setNothingText(tr("There is nothing under “%1” for this item.").arg(relation.title));
    list->setQuery(relation.query);
    return list;
}

void ItemPage::showPart() {
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (m_tabs->tabData(index) == m_part) {
            m_tabs->setCurrentIndex(index);
        }
    }
    m_parts->setCurrentIndex(m_tabs->currentIndex());
    // The tabs of the features need the whole width.
    const QVariant shown = m_tabs->tabData(m_tabs->currentIndex());
    m_facts->setHidden(std::ranges::count(m_featureTabs, shown.toString(), &ItemTab::id) > 0);
    m_actions.refresh();
}

void ItemPage::followSelection() {
    if (!isVisible()) {
        return;
    }
    if (m_selection.isEmpty() && m_selection.source() != this) {
        // While no row of a tab is selected, the menus act on the page's item.
        m_selection.setItems(this, {m_item});
    } else if (m_selection.isOnly(m_item)) {
        for (const auto& [shown, action] : m_buttons.asKeyValueRange()) {
            shown->setEnabled(action->isEnabled());
        }
    }
}

} // namespace tw
