#pragma once

#include "services/domain/kind.h"
#include "services/domain/menu.h"
#include "services/site/site.h"

#include <QAction>
#include <QMainWindow>
#include <QMap>
#include <QMenu>
#include <QPointer>
#include <QToolButton>

namespace tw {

struct ActionSpec {
    QString id;
    Menu menu = Menu::None;
    QString text;
    QString icon;
    QKeySequence shortcut;
    std::function<void()> run;
    /// Without it, the action is always enabled.
    std::function<bool()> isEnabled;
    /// The action works on the selection or its table, and so is in context menus too.
    bool contextual = false;
    /// The kinds of item that it needs to have selected. The palette asks for one if none is.
    Kinds needs;
    /// For an action that is enabled whatever is selected: whether it belongs in this selection's context menu.
    std::function<bool()> fitsSelection;
    /// What it does, in a sentence that the palette searches too.
    QString about;
    /// For an action that only goes somewhere: the part of the window that this is in. The palette shows it.
    QString place;
};

/// The one registry of what a person can do. An action added here is in the menu bar and the palette, has its
/// shortcut, and can be had as a button.
class Actions : public QObject {
    Q_OBJECT
public:
    explicit Actions(QMainWindow* window);

    /// The action lasts as long as `owner`.
    QAction* add(QObject* owner, const ActionSpec& spec);
    /// Asks each action again whether it is enabled.
    void refresh();

    QAction* find(const QString& id) const;
    QList<QAction*> all() const;
    /// For an action that exists.
    const ActionSpec& specOf(const QAction* action) const;
    QToolButton* buttonFor(const QString& id) const;
    void popUpContextMenu(QWidget* parent, const QPoint& position);

private:
    struct Entry {
        QPointer<QAction> action;
        ActionSpec spec;
    };
    QMainWindow* m_window;
    QList<QMenu*> m_menus;
    /// For each group: its menu, and the separator that its actions go before.
    QMap<Menu, std::pair<QMenu*, QAction*>> m_ends;
    std::vector<Entry> m_entries;
};

} // namespace tw
