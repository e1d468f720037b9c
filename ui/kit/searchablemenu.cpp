#include "ui/kit/searchablemenu.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"

#include <QTimer>
#include <QWidgetAction>

namespace tw {

void makeSearchable(QMenu* menu, const QString& placeholder) {
    const QList<QAction*> entries = menu->actions();
    QLineEdit* box = lineEdit("menuSearch", placeholder);
    box->setAccessibleName(placeholder);
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(panel(row({box}, {4, 4, 4, 6})));
    menu->insertAction(entries.value(0), holder);
    QAction* end = menu->addSeparator();
    const auto matching = [box, entries] {
        QList<QAction*> found = entries;
        found.removeIf([wanted = folded(box->text().trimmed())](const QAction* entry) {
            return !folded(entry->text().replace("&&", "&")).contains(wanted);
        });
        return found;
    };
    // The entries are taken out rather than hidden, because one can be in another menu too.
    QObject::connect(box, &QLineEdit::textChanged, menu, [=] {
        for (QAction* entry : entries) {
            menu->removeAction(entry);
        }
        menu->insertActions(end, matching());
    });
    QObject::connect(box, &QLineEdit::returnPressed, menu, [=] {
        if (QAction* first = matching().value(0)) {
            menu->close();
            first->trigger();
        }
    });
    QTimer::singleShot(0, box, [box] { box->setFocus(); });
}

} // namespace tw
