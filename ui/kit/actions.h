#pragma once

#include "services/site/site.h"

#include <QAction>
#include <QMainWindow>
#include <QMenu>
#include <QPointer>
#include <QToolButton>

namespace tw {

enum class Menu { Site, Edit, Access, Operate, View, Go, Questions, Help };

struct ActionSpec {
    QString id;
    Menu menu = Menu::Edit;
    QString text;
    QString icon;
    QKeySequence shortcut;
    std::function<void()> run;
    /// Always, if not given.
    std::function<bool()> isEnabled;
    /// It acts on the selection or its table, and so is in context menus too.
    bool contextual = false;
    /// For one that is enabled whatever is selected: whether it belongs in the context menu of this selection.
    std::function<bool()> fitsSelection;
    bool startsGroup = false;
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
    QToolButton* buttonFor(const QString& id) const;
    void popUpContextMenu(QWidget* parent, const QPoint& position);

private:
    struct Entry {
        QPointer<QAction> action;
        ActionSpec spec;
    };
    QList<QMenu*> m_menus;
    std::vector<Entry> m_entries;
};

} // namespace tw
