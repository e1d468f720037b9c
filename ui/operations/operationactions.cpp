#include "ui/operations/operationactions.h"

#include "services/engine/undo.h"
#include "services/operations/catalog/catalog.h"
#include "ui/access/ruledialog.h"
#include "ui/dialogs/projectdialog.h"
#include "ui/dialogs/tagdialog.h"
#include "ui/operations/operationform.h"

namespace tw {
namespace {

using OpenForm = void (*)(Shell&, QWidget*, const QList<Record>&);

/// By the id of the entry: the forms that are better to use than one made from the declaration.
const QHash<QString, OpenForm> handBuiltForms{
    {"tag",
     [](Shell& shell, QWidget* owner, const QList<Record>& items) { (new TagDialog(shell, items, owner))->open(); }},
    {"editRules", [](Shell& shell, QWidget* owner,
                     const QList<Record>& items) { RuleDialog::edit(shell, items.first(), {}, owner); }},
    {"newProject", [](Shell& shell, QWidget* owner,
                      const QList<Record>& items) { ProjectDialog::create(shell, items.value(0).id(), owner); }},
    {"editProject", [](Shell& shell, QWidget* owner, const QList<Record>& items) {
         ProjectDialog::edit(shell, items.first(), owner);
     }}};

bool needsSelection(const MenuEntry& entry) {
    return !entry.selection.isEmpty() && entry.takes != MenuEntry::Takes::Suggestion;
}

bool selectionFits(const Shell& shell, const MenuEntry& entry) {
    if (!shell.selection.isAll(entry.selection)) {
        return false;
    }
    // Many items are not read to find out.
    if (shell.selection.keys().size() > 1) {
        return entry.takes != MenuEntry::Takes::One;
    }
    return entry.fits == nullptr || entry.fits(shell.onlySelected());
}

void runEntry(Shell& shell, QWidget* owner, const Operation& operation, const MenuEntry& entry) {
    const QList<Record> selected = selectionFits(shell, entry) ? shell.selected() : QList<Record>();
    // The items may have just vanished.
    if (selected.isEmpty() && needsSelection(entry)) {
        return;
    }
    if (const OpenForm open = handBuiltForms.value(entry.id)) {
        open(shell, owner, selected);
    } else {
        openOperation(shell, owner, operation, entry, selected);
    }
}

Plan planUndoOfLatest(Database& database) {
    const QString id = latestUndoablePlan(database, catalog().types);
    return id.isEmpty() ? makePlan(Tr::tr("Undo"), {}) : planUndo(database, catalog().types, id);
}

} // namespace

void addOperationActions(Shell& shell, QWidget* owner) {
    static const QMap<MenuEntry::Place, Menu> menus{{MenuEntry::Place::Edit, Menu::Edit},
                                                    {MenuEntry::Place::Access, Menu::Access},
                                                    {MenuEntry::Place::Operate, Menu::Operate}};
    shell.actions.add(owner, {.id = "undo",
                              .text = Tr::tr("Undo the last plan…"),
                              .icon = "arrow-counterclockwise",
                              .shortcut = QKeySequence::Undo,
                              .run = [&shell, owner] { PlanDialog::openFor(shell, owner, planUndoOfLatest); },
                              .isEnabled = [&shell] { return shell.isWritable(); }});
    for (const Operation& operation : catalog().operations) {
        for (const MenuEntry& entry : operation.entries) {
            shell.actions.add(
                owner, {.id = entry.id,
                        .menu = menus[entry.place],
                        .text = entry.text,
                        .icon = entry.icon,
                        .shortcut = QKeySequence(entry.shortcut, QKeySequence::PortableText),
                        .run = [&shell, owner, &operation, &entry] { runEntry(shell, owner, operation, entry); },
                        .isEnabled =
                            [&shell, &entry] {
                                return shell.isWritable() && (!needsSelection(entry) || selectionFits(shell, entry));
                            },
                        .contextual = needsSelection(entry) || entry.isContextual,
                        .startsGroup = entry.startsGroup});
        }
    }
}

} // namespace tw
