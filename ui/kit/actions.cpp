#include "ui/kit/actions.h"

#include "services/core/text.h"
#include "ui/kit/theme.h"

#include <QMenuBar>

namespace tw {

namespace {

constexpr qsizetype mostMenuEntries = 12;

enum class Bar { Site, File, Edit, Data, Schedules, People, Permissions, View, Go, Help };

struct MenuGroup {
    Menu menu;
    Bar bar;
    /// The title of the group's submenu. A group without a title is always listed in the menu itself.
    QString title;
    /// The group is a submenu in the menu bar too, and not only in a long context menu.
    bool isSubmenu = false;
};

/// The groups, in the order in which the menus and context menus list them.
QList<MenuGroup> menuGroups() {
    return {{Menu::Sites, Bar::Site},
            {Menu::Profile, Bar::Site},
            {Menu::Sync, Bar::Site, Tr::tr("Sync"), true},
            {Menu::Program, Bar::Site},
            {Menu::Go, Bar::Go},
            {Menu::Open, Bar::Go},
            {Menu::Show, Bar::Go, Tr::tr("Show")},
            {Menu::Pages, Bar::Go, Tr::tr("Pages"), true},
            {Menu::Undo, Bar::Edit},
            {Menu::Organise, Bar::Edit},
            {Menu::Edit, Bar::Edit, Tr::tr("Name, description and labels"), true},
            {Menu::Projects, Bar::Edit, Tr::tr("Projects"), true},
            {Menu::Users, Bar::People},
            {Menu::Licences, Bar::People, Tr::tr("Reclaim licences"), true},
            {Menu::Groups, Bar::People, Tr::tr("Groups")},
            {Menu::GroupSets, Bar::People, Tr::tr("Group sets"), true},
            {Menu::Permissions, Bar::Permissions, Tr::tr("Permissions")},
            {Menu::Data, Bar::Data, Tr::tr("Credentials and refreshes")},
            {Menu::Tasks, Bar::Schedules, Tr::tr("Refresh tasks")},
            {Menu::Subscriptions, Bar::Schedules, Tr::tr("Subscriptions")},
            {Menu::Webhooks, Bar::Schedules, Tr::tr("Webhooks")},
            {Menu::Files, Bar::File},
            {Menu::Share, Bar::File, Tr::tr("Export and send")},
            {Menu::Retire, Bar::Edit, Tr::tr("Archive and delete"), true},
            {Menu::Table, Bar::File, Tr::tr("This table"), true},
            {Menu::Theme, Bar::View},
            {Menu::Graph, Bar::View},
            {Menu::Help, Bar::Help},
            {Menu::Support, Bar::Help}};
}

} // namespace

Actions::Actions(QMainWindow* window) : QObject(window), m_window(window) {
    for (const QString& title : {tr("&Site"), tr("&File"), tr("&Edit"), tr("&Data"), tr("S&chedules"), tr("&People"),
                                 tr("Pe&rmissions"), tr("&View"), tr("&Go"), tr("&Help")}) {
        m_menus << window->menuBar()->addMenu(title);
    }
    for (const MenuGroup& group : menuGroups()) {
        QMenu* menu = m_menus[int(group.bar)];
        if (group.isSubmenu) {
            m_menus << (menu = menu->addMenu(group.title));
        }
        m_ends[group.menu] = {menu, menu->addSeparator()};
    }
}

QAction* Actions::add(QObject* owner, const ActionSpec& spec) {
    auto* action = new QAction(themeIcon(spec.icon), spec.text, owner);
    action->setObjectName(spec.id);
    action->setShortcut(spec.shortcut);
    connect(action, &QAction::triggered, owner, spec.run);
    if (spec.menu != Menu::None) {
        const auto [menu, end] = m_ends[spec.menu];
        menu->insertAction(end, action);
    } else if (!spec.shortcut.isEmpty()) {
        m_window->addAction(action);
    }
    std::erase_if(m_entries, [](const Entry& entry) { return entry.action.isNull(); });
    m_entries.push_back({action, spec});
    return action;
}

void Actions::refresh() {
    for (const Entry& entry : m_entries) {
        if (entry.action && entry.spec.isEnabled) {
            entry.action->setEnabled(entry.spec.isEnabled());
        }
    }
    // Go backwards, so that an empty submenu is hidden before the menu that holds it is checked.
    std::for_each(m_menus.crbegin(), m_menus.crend(), [](QMenu* menu) {
        menu->menuAction()->setVisible(std::ranges::any_of(
            menu->actions(), [](const QAction* action) { return action->isVisible() && !action->isSeparator(); }));
    });
}

const ActionSpec& Actions::specOf(const QAction* action) const {
    return std::ranges::find_if(m_entries, [action](const Entry& entry) { return entry.action == action; })->spec;
}

QAction* Actions::find(const QString& id) const {
    const auto found =
        std::ranges::find_if(m_entries, [&id](const Entry& entry) { return entry.action && entry.spec.id == id; });
    return found == m_entries.end() ? nullptr : found->action.data();
}

QList<QAction*> Actions::all() const {
    QList<QAction*> actions;
    for (const Entry& entry : m_entries) {
        if (entry.action) {
            actions << entry.action;
        }
    }
    return actions;
}

QToolButton* Actions::buttonFor(const QString& id) const {
    auto* button = new QToolButton;
    button->setProperty("kind", "action");
    QAction* action = find(id);
    // The style leaves no room between a button's icon and its text.
    action->setIconText(' ' + action->text());
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

void Actions::popUpContextMenu(QWidget* parent, const QPoint& position) {
    refresh();
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QMap<Menu, QList<QAction*>> fitting;
    qsizetype count = 0;
    for (const auto& [action, spec] : m_entries) {
        if (action && spec.contextual && action->isEnabled() && (!spec.fitsSelection || spec.fitsSelection())) {
            fitting[spec.menu] << action;
            ++count;
        }
    }
    for (const MenuGroup& group : menuGroups()) {
        const QList<QAction*> actions = fitting.value(group.menu);
        if (count > mostMenuEntries && actions.size() > 1 && !group.title.isEmpty()) {
            menu->addMenu(group.title)->addActions(actions);
        } else if (!actions.isEmpty()) {
            menu->addSeparator();
            menu->addActions(actions);
            menu->addSeparator();
        }
    }
    menu->popup(position);
}

} // namespace tw
