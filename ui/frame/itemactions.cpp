#include "ui/frame/itemactions.h"

#include "services/core/text.h"
#include "services/lineage/lookup.h"
#include "services/plans/tags.h"
#include "services/tableau/sitecalls.h"
#include "ui/access/accessworkspace.h"
#include "ui/dialogs/exportdialog.h"
#include "ui/dialogs/plandialog.h"
#include "ui/dialogs/projectdialog.h"
#include "ui/dialogs/savefile.h"
#include "ui/dialogs/tagdialog.h"
#include "ui/frame/editactions.h"
#include "ui/widgets/recordview.h"

#include <QDesktopServices>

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

void exportCurrentTable(Shell& shell, QWidget* owner) {
    DataView* table = currentTable(owner);
    askWhereToSave(owner, table->accessibleName(), {Tr::tr("CSV (*.csv)"), Tr::tr("Excel (*.xlsx)")},
                   [&shell, owner, caveat = table->caveat(), write = table->exporter()](const QString& path) {
                       saveRows(shell, owner, path, write, caveat);
                   });
}

void deleteProject(Shell& shell, QWidget* owner, const Record& project) {
    auto* dialog = new PlanDialog(
        shell,
        [site = &shell.site, project](const std::stop_token& stop) {
            return planDeleteProject(site, project, true, stop);
        },
        owner);
    dialog->askToType(project.name());
    dialog->open();
}

} // namespace

void addItemActions(Shell& shell, QWidget* owner) {
    addHistoryActions(shell, owner);
    const auto add = [&shell, owner](ActionSpec spec) {
        spec.contextual = true;
        shell.actions.add(owner, spec);
    };
    // Does nothing if the item has just vanished.
    const auto withSelected = [&shell](const std::function<void(const Record&)>& run) {
        return [&shell, run] {
            if (const Record record = shell.onlySelected(); !record.isNull()) {
                run(record);
            }
        };
    };
    const bool writable = !shell.site.connection().readOnly;
    const auto isProject = [&shell, writable] { return writable && shell.selection.isOne("project"); };

    add({.id = "open",
         .text = Tr::tr("Open in Tableau"),
         .icon = "box-arrow-up-right",
         .shortcut = Qt::CTRL | Qt::Key_O,
         .run = withSelected([&shell](const Record& record) {
             QDesktopServices::openUrl(webAddress(shell.site.connection(), record));
         }),
         .isEnabled = [&shell] {
             const Record record = shell.onlySelected();
             return !record.isNull() && !webAddress(shell.site.connection(), record).isEmpty();
         }});
    add({.id = "tag",
         .text = Tr::tr("Tag…"),
         .icon = "tag",
         .shortcut = Qt::CTRL | Qt::Key_T,
         .run = [&shell, owner] { (new TagDialog(shell, shell.selected(), owner))->open(); },
         .isEnabled =
             [&shell, writable] {
                 const QList<RowKey>& keys = shell.selection.keys();
                 return writable && !keys.isEmpty() &&
                        std::ranges::all_of(keys, [](const RowKey& key) { return isTaggable(*key.stream); });
             }});
    add({.id = "exportData",
         .text = Tr::tr("Export views…"),
         .icon = "download",
         .shortcut = Qt::CTRL | Qt::Key_E,
         .run = [&shell, owner] { (new ExportDialog(shell, shell.selected(), owner))->open(); },
         .isEnabled = [&shell] { return shell.selection.isAll({"view", "workbook"}); }});
    add({.id = "showLineage",
         .text = Tr::tr("Show lineage"),
         .icon = "diagram-3",
         .shortcut = Qt::CTRL | Qt::Key_L,
         .run =
             withSelected([&shell](const Record& record) { shell.navigator.go({"lineage", "graph", record.ref()}); }),
         .isEnabled = [&shell] {
             return shell.selection.keys().size() == 1 && hasLineage(*shell.selection.keys().first().stream);
         }});
    add({.id = "showAccess",
         .text = Tr::tr("Show access"),
         .icon = "shield-lock",
         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_A,
         .run = withSelected(
             [&shell](const Record& record) { shell.navigator.go(AccessWorkspace::placeFor(record.ref()).value()); }),
         .isEnabled = [&shell] {
             return shell.selection.keys().size() == 1 &&
                    AccessWorkspace::placeFor({shell.selection.keys().first().stream});
         }});
    addEditActions(shell, owner);
    add({.id = "newProject",
         .text = Tr::tr("New project…"),
         .icon = "folder-plus",
         .shortcut = QKeySequence::New,
         .run =
             [&shell, owner] {
                 ProjectDialog::create(shell, shell.selection.isOne("project") ? shell.onlySelected().id() : QString(),
                                       owner);
             },
         .isEnabled = [writable] { return writable; },
         .startsGroup = true});
    add({.id = "editProject",
         .text = Tr::tr("Edit project…"),
         .icon = "pencil",
         .shortcut = Qt::Key_F2,
         .run = withSelected([&shell, owner](const Record& project) { ProjectDialog::edit(shell, project, owner); }),
         .isEnabled = isProject});
    add({.id = "deleteProject",
         .text = Tr::tr("Delete project…"),
         .icon = "trash",
         .run = withSelected([&shell, owner](const Record& project) { deleteProject(shell, owner, project); }),
         .isEnabled = isProject});
    const auto hasTable = [owner] { return currentTable(owner) != nullptr; };
    add({.id = "copy",
         .text = Tr::tr("Copy rows"),
         .icon = "clipboard",
         .run = [owner] { currentTable(owner)->copySelection(); },
         .isEnabled = hasTable,
         .startsGroup = true});
    add({.id = "exportTable",
         .text = Tr::tr("Export table…"),
         .icon = "filetype-csv",
         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_E,
         .run = [&shell, owner] { exportCurrentTable(shell, owner); },
         .isEnabled = hasTable});
}

} // namespace tw
