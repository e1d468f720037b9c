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
    /// Whether the action is enabled. If this is unset, it always is.
    std::function<bool()> isEnabled;
    /// The action works on the selection or its table, so it is in context menus too.
    bool contextual = false;
    /// The kinds of item that must be selected. If none is, the palette asks the user to choose one.
    Kinds needs;
    /// For an action that is enabled whatever is selected: whether it belongs in this selection's context menu.
    std::function<bool()> fitsSelection;
    /// One sentence on what the action does. The palette searches it too.
    QString about;
    /// For an action that only navigates: the section or page that it leads into. The palette shows it.
    QString place;
};

/// The registry of everything that a user can do. An action added here appears in the menu bar and the palette, gets
/// its shortcut, and can be shown as a button.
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
    /// The declaration of an action, which must be registered here.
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
    /// For each group: its menu, and the separator before which its actions are inserted.
    QMap<Menu, std::pair<QMenu*, QAction*>> m_ends;
    std::vector<Entry> m_entries;
};

} // namespace tw
