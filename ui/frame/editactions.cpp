#include "ui/frame/editactions.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/plans/edits.h"
#include "services/plans/rules.h"
#include "services/sync/rulesync.h"
#include "ui/access/ruledialog.h"
#include "ui/dialogs/formdialog.h"
#include "ui/jobs/operations.h"

namespace tw {
namespace {

void askForReference(Shell& shell, QWidget* owner, const QString& title, const QString& label,
                     const QString& streamName, const QString& column, const QList<Record>& items) {
    auto* form = new FormDialog(shell, title.arg(namesOf(items)), owner);
    const auto target = form->addItem("target", label, {streamName});
    form->openWith([=](Database& database) { return planEdits(database, items, {{column, target().id()}}); });
}

} // namespace

void addEditActions(Shell& shell, QWidget* owner) {
    const QStringList placed{"workbook", "datasource", "flow", "project"};
    addEdit(shell, owner,
            {.id = "move",
             .text = Tr::tr("Move…"),
             .icon = "folder-symlink",
             .shortcut = Qt::CTRL | Qt::Key_M,
             .startsGroup = true},
            placed, [&shell, owner](const QList<Record>& items) {
                askForReference(shell, owner, Tr::tr("Move %1"), Tr::tr("To the project"), "projects", "project_id",
                                items);
            });
    addEdit(shell, owner, {.id = "owner", .text = Tr::tr("Change owner…"), .icon = "person-gear"},
            placed + QStringList{"custom_view"}, [&shell, owner](const QList<Record>& items) {
                askForReference(shell, owner, Tr::tr("Change the owner of %1"), Tr::tr("New owner"), "users",
                                "owner_id", items);
            });
    shell.actions.add(
        owner, {.id = "editRules",
                .text = Tr::tr("Edit rules…"),
                .icon = "shield-lock",
                .run = [&shell, owner] { RuleDialog::edit(shell, shell.onlySelected(), {}, owner); },
                .isEnabled = [&shell] { return shell.selection.keys().size() == 1 && shell.canEdit(securedKinds()); },
                .contextual = true,
                .startsGroup = true});
    addEdit(
        shell, owner, {.id = "resetRules", .text = Tr::tr("Reset rules to the project's defaults…")},
        {"workbook", "view", "datasource", "flow"}, [&shell, owner](const QList<Record>& items) {
            (new PlanDialog(
                 shell,
                 [site = &shell.site, items](const std::stop_token& stop) { return planResetRules(site, items, stop); },
                 owner))
                ->open();
        });
    shell.actions.add(owner, {.id = "readRules",
                              .text = Tr::tr("Read rules again"),
                              .run = [&shell, owner] { readRulesAgain(shell, owner, shell.onlySelected()); },
                              .isEnabled =
                                  [&shell] {
                                      return shell.selection.keys().size() == 1 &&
                                             securedKinds().contains(shell.selection.keys().first().stream->kind);
                                  },
                              .contextual = true});
    addPeopleActions(shell, owner);
    addTransferActions(shell, owner);
    addJobActions(shell, owner);
}

void addEdit(Shell& shell, QWidget* owner, ActionSpec spec, const QStringList& kinds,
             const std::function<void(const QList<Record>&)>& run) {
    spec.contextual = true;
    spec.isEnabled = [&shell, kinds] { return shell.canEdit(kinds); };
    spec.run = [&shell, run] {
        if (const QList<Record> items = shell.selected(); !items.isEmpty()) {
            run(items);
        }
    };
    shell.actions.add(owner, spec);
}

void readRulesAgain(Shell& shell, QWidget* owner, const Record& item) {
    if (!item.isNull()) {
        shell.site.launcher().start(
            owner,
            [site = &shell.site, item](const std::stop_token& stop) { return refreshRules(site, item.ref(), stop); },
            [&shell, item] {
                shell.report(Tone::Good, Tr::tr("The rules of %1 are up to date.").arg(inQuotes(item.name())));
            },
            [&shell](const Error& error) { shell.report(Tone::Bad, error.message()); });
    }
}

} // namespace tw
