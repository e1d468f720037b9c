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

void deleteProject(Shell& shell, QWidget* owner, const Record& project) {
    auto* dialog = PlanDialog::openFor(shell, owner, [site = &shell.site, project](const std::stop_token& stop) {
        return planDeleteProject(site, project, true, stop);
    });
    dialog->askToType(project.name());
}

} // namespace

void addItemActions(Shell& shell, QWidget* owner) {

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
    const bool writable = shell.isWritable();
    const auto isProject = [&shell, writable] { return writable && shell.selection.isOne("project"); };

    add({.id = "open",
         .menu = Menu::Go,
         .text = Tr::tr("Open in Tableau"),
         .icon = "box-arrow-up-right",
         .shortcut = Qt::CTRL | Qt::Key_O,
         .run = withSelected([&shell](const Record& record) {
             QDesktopServices::openUrl(webAddress(shell.site.connection(), record));
         }),
         .isEnabled =
             [&shell] {
                 const Record record = shell.onlySelected();
                 return !record.isNull() && !webAddress(shell.site.connection(), record).isEmpty();
             },
         .startsGroup = true});
    add({.id = "tag",
         .text = Tr::tr("Tag…"),
         .icon = "tag",
         .shortcut = Qt::CTRL | Qt::Key_T,
         .run = [&shell, owner] { (new TagDialog(shell, shell.selected(), owner))->open(); },
         .isEnabled = [&shell] { return shell.canEdit({"workbook", "view", "datasource", "flow"}); },
         .startsGroup = true});
    add({.id = "exportData",
         .menu = Menu::Operate,
         .text = Tr::tr("Export views…"),
         .icon = "download",
         .shortcut = Qt::CTRL | Qt::Key_E,
         .run = [&shell, owner] { (new ExportDialog(shell, shell.selected(), owner))->open(); },
         .isEnabled = [&shell] { return shell.selection.isAll({"view", "workbook"}); }});
    add({.id = "showLineage",
         .menu = Menu::Go,
         .text = Tr::tr("Show lineage"),
         .icon = "diagram-3",
         .shortcut = Qt::CTRL | Qt::Key_L,
         .run =
             withSelected([&shell](const Record& record) { shell.navigator.go({"lineage", "graph", record.ref()}); }),
         .isEnabled = [&shell] {
             return shell.selection.keys().size() == 1 && hasLineage(*shell.selection.keys().first().stream);
         }});
    add({.id = "showAccess",
         .menu = Menu::Go,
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
}

} // namespace tw
