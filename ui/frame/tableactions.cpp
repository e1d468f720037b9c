#include "services/core/text.h"
#include "ui/dialogs/savefile.h"
#include "ui/frame/itemactions.h"
#include "ui/widgets/recordview.h"

namespace tw {
namespace {

/// The one with the focus, else the widest on show.
DataView* currentTable(QWidget* owner) {
    if (auto* focused = qobject_cast<DataView*>(owner->window()->focusWidget());
        focused != nullptr && focused->isVisible()) {
        return focused;
    }
    const QList<DataView*> tables = owner->findChildren<DataView*>();
    DataView* widest = nullptr;
    for (DataView* table : tables) {
        if (table->isVisibleTo(owner) && (widest == nullptr || table->width() > widest->width())) {
            widest = table;
        }
    }
    return widest;
}

} // namespace

void addTableActions(Shell& shell, QWidget* owner) {
    const auto hasTable = [owner] { return currentTable(owner) != nullptr; };
    const auto records = [owner] { return qobject_cast<RecordView*>(currentTable(owner)); };
    shell.actions.add(owner, {.id = "copy",
                              .text = Tr::tr("Copy rows"),
                              .icon = "clipboard",
                              .run = [owner] { currentTable(owner)->copySelection(); },
                              .isEnabled = hasTable,
                              .contextual = true,
                              .startsGroup = true});
    shell.actions.add(owner, {.id = "exportTable",
                              .text = Tr::tr("Export table…"),
                              .icon = "filetype-csv",
                              .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                              .run = [&shell, owner] { askToExport(shell, owner, *currentTable(owner)); },
                              .isEnabled = hasTable,
                              .contextual = true});
    shell.actions.add(owner, {.id = "columns",
                              .menu = Menu::View,
                              .text = Tr::tr("Columns…"),
                              .icon = "layout-three-columns",
                              .run = [records] { records()->showColumnMenu({}); },
                              .isEnabled = [records] { return records() != nullptr; },
                              .contextual = true});
}

} // namespace tw
