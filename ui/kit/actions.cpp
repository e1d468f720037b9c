#include "ui/kit/actions.h"

#include "ui/kit/theme.h"

#include <QMenuBar>

namespace tw {

Actions::Actions(QMainWindow* window) {
    for (const QString& title : {tr("&Site"), tr("&Edit"), tr("&Access"), tr("&Operate"), tr("&View"), tr("&Go"),
                                 tr("&Questions"), tr("&Help")}) {
        m_menus << window->menuBar()->addMenu(title);
    }
}

QAction* Actions::add(QObject* owner, const ActionSpec& spec) {
    auto* action = new QAction(themeIcon(spec.icon), spec.text, owner);
    action->setObjectName(spec.id);
    action->setShortcut(spec.shortcut);
    connect(action, &QAction::triggered, owner, spec.run);
    QMenu* menu = m_menus[int(spec.menu)];
    QAction* before = spec.menu == Menu::Site ? find("quit") : nullptr;
    if (spec.startsGroup) {
        auto* separator = new QAction(owner);
        separator->setSeparator(true);
        menu->insertAction(before, separator);
    }
    menu->insertAction(before, action);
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
    for (QMenu* menu : m_menus) {
        menu->menuAction()->setVisible(!menu->isEmpty());
    }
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
    for (const Entry& entry : m_entries) {
        if (entry.action && entry.spec.contextual) {
            if (entry.spec.startsGroup) {
                menu->addSeparator();
            }
            if (entry.action->isEnabled() && (!entry.spec.fitsSelection || entry.spec.fitsSelection())) {
                menu->addAction(entry.action);
            }
        }
    }
    menu->popup(position);
}

} // namespace tw
