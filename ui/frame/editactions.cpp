#include "ui/frame/editactions.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/plans/applyfile.h"
#include "services/plans/deletion.h"
#include "services/plans/edits.h"
#include "services/plans/rules.h"
#include "services/sync/rulesync.h"
#include "ui/access/ruledialog.h"
#include "ui/dialogs/formdialog.h"
#include "ui/jobs/operations.h"

#include <QRegularExpression>

namespace tw {
namespace {

void askForReference(Shell& shell, QWidget* owner, const QString& title, const QString& label,
                     const QString& streamName, const QString& column, const QList<Record>& items) {
    auto* form = new FormDialog(shell, title.arg(namesOf(items)), owner);
    const auto target = form->addItem("target", label, {streamName});
    form->openWith([=](Database& database) { return planEdits(database, items, {{column, target().id()}}); });
}

void askToRename(Shell& shell, QWidget* owner, const QList<Record>& items) {
    auto* form = new FormDialog(shell, Tr::tr("Rename %1").arg(namesOf(items)), owner);
    if (items.size() == 1) {
        const auto name = form->addText("name", Tr::tr("Name"), items.first().name());
        form->openWith([=](Database& database) { return planEdits(database, items, {{"name", name().trimmed()}}); });
        return;
    }
    const auto text =
        form->addText("find", Tr::tr("Replace"), {}, Tr::tr("Text in the names, in the same letter case"));
    const auto replacement = form->addText("replacement", Tr::tr("With"));
    form->openWith([=](Database& database) { return planRenames(database, items, text(), replacement()); });
}

void askToCertify(Shell& shell, QWidget* owner, const QList<Record>& sources) {
    auto* form = new FormDialog(shell, Tr::tr("Certify %1").arg(namesOf(sources)), owner);
    const auto note = form->addText("note", Tr::tr("Note"), {}, Tr::tr("Empty keeps the one that is there"));
    const auto certified = form->addFlag("certified", Tr::tr("Certified"), true);
    form->openWith([=](Database& database) {
        return planCertify(database, sources, certified(), note().isEmpty() ? std::nullopt : std::optional(note()));
    });
}

void askForEditFile(Shell& shell, QWidget* owner) {
    auto* form = new FormDialog(shell, Tr::tr("Apply a file of edits"), owner);
    const auto file = form->addPath("file", Tr::tr("File"), {}, Tr::tr("CSV (*.csv *.tsv *.txt)"));
    form->addNote(Tr::tr("Export a table of content, change name, description, project_id, owner_id or tags in a "
                         "spreadsheet, and save it as CSV. An empty cell keeps the value, and (none) clears it."));
    form->openWith([=, site = &shell.site]() -> PlanDialog::Planner {
        return [site, path = file()](const std::stop_token& stop) { return planEditFile(site, path, stop); };
    });
}

} // namespace

void addEditActions(Shell& shell, QWidget* owner) {
    const QStringList placed{"workbook", "datasource", "flow", "project"};
    addEdit(shell, owner,
            {.id = "move", .text = Tr::tr("Move…"), .icon = "folder-symlink", .shortcut = Qt::CTRL | Qt::Key_M}, placed,
            [&shell, owner](const QList<Record>& items) {
                askForReference(shell, owner, Tr::tr("Move %1"), Tr::tr("To the project"), "projects", "project_id",
                                items);
            });
    addEdit(shell, owner, {.id = "owner", .text = Tr::tr("Change owner…"), .icon = "person-gear"},
            placed + QStringList{"custom_view"},
            [&shell, owner](const QList<Record>& items) { askForOwner(shell, owner, items); });
    const auto asking = [&shell, owner](void (*ask)(Shell&, QWidget*, const QList<Record>&)) {
        return [&shell, owner, ask](const QList<Record>& items) { ask(shell, owner, items); };
    };
    addEdit(shell, owner, {.id = "rename", .text = Tr::tr("Rename…"), .icon = "pencil"},
            placed + QStringList{"custom_view"}, asking(askToRename));
    addEdit(shell, owner, {.id = "describe", .text = Tr::tr("Describe…")}, placed, asking(askToDescribe));
    addEdit(shell, owner, {.id = "certify", .text = Tr::tr("Certify…"), .icon = "patch-check-fill"}, {"datasource"},
            asking(askToCertify));
    addEdit(shell, owner, {.id = "archive", .text = Tr::tr("Archive…"), .icon = "archive"}, {"workbook"},
            asking(askToArchive));
    addEdit(shell, owner, {.id = "delete", .text = Tr::tr("Delete…"), .icon = "trash"},
            {"workbook", "datasource", "flow"}, [&shell, owner](const QList<Record>& items) {
                guardDeletion(
                    PlanDialog::openFor(shell, owner, [items](Database&) { return planDeleteContent(items); }), items);
            });
    shell.actions.add(owner, {.id = "applyFile",
                              .text = Tr::tr("Apply a file of edits…"),
                              .icon = "filetype-csv",
                              .run = [&shell, owner] { askForEditFile(shell, owner); },
                              .isEnabled = [&shell] { return shell.isWritable(); }});
    shell.actions.add(
        owner, {.id = "editRules",
                .menu = Menu::Access,
                .text = Tr::tr("Edit rules…"),
                .icon = "shield-lock",
                .run = [&shell, owner] { RuleDialog::edit(shell, shell.onlySelected(), {}, owner); },
                .isEnabled = [&shell] { return shell.selection.keys().size() == 1 && shell.canEdit(securedKinds()); },
                .contextual = true,
                .startsGroup = true});
    addEdit(shell, owner,
            {.id = "resetRules", .menu = Menu::Access, .text = Tr::tr("Reset rules to the project's defaults…")},
            {"workbook", "view", "datasource", "flow"}, [&shell, owner](const QList<Record>& items) {
                PlanDialog::openFor(shell, owner, [site = &shell.site, items](const std::stop_token& stop) {
                    return planResetRules(site, items, stop);
                });
            });
    shell.actions.add(owner, {.id = "readRules",
                              .menu = Menu::Access,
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
    spec.isEnabled = [&shell, kinds, fits = spec.isEnabled] { return shell.canEdit(kinds) && (!fits || fits()); };
    spec.run = [&shell, run] {
        if (const QList<Record> items = shell.selected(); !items.isEmpty()) {
            run(items);
        }
    };
    shell.actions.add(owner, spec);
}

void readRulesAgain(Shell& shell, QWidget* owner, const Record& item) {
    if (!item.isNull()) {
        shell.run(
            owner,
            [site = &shell.site, item](const std::stop_token& stop) { return refreshRules(site, item.ref(), stop); },
            [&shell, item] {
                shell.report(Tone::Good, Tr::tr("The rules of %1 are up to date.").arg(inQuotes(item.name())));
            });
    }
}

void openDroppedFile(Shell& shell, QWidget* parent, const QString& file, const Record& project) {
    static const QRegularExpression tableauFile(R"(\.(twbx?|tdsx?|tflx?|hyper)$)",
                                                QRegularExpression::CaseInsensitiveOption);
    if (file.contains(tableauFile)) {
        askToPublish(shell, parent, file, project);
    } else {
        PlanDialog::openFor(shell, parent, [site = &shell.site, file](const std::stop_token& stop) {
            return planEditFile(site, file, stop);
        });
    }
}

void askToArchive(Shell& shell, QWidget* parent, const QList<Record>& workbooks) {
    auto* form = new FormDialog(shell, Tr::tr("Archive %1").arg(namesOf(workbooks)), parent);
    const auto project = form->addItem("target", Tr::tr("To the project"), {"projects"});
    const auto drop = form->addFlag("drop", Tr::tr("Also delete their refresh tasks, which no undo brings back"));
    form->addNote(Tr::tr("Each is tagged “archived” and moved. Those in a personal space are left out."));
    form->openWith([=](Database& database) { return planArchive(database, workbooks, project(), drop()); });
}

void askToDescribe(Shell& shell, QWidget* owner, const QList<Record>& items) {
    auto* form = new FormDialog(shell, Tr::tr("Describe %1").arg(namesOf(items)), owner);
    const auto text = form->addText("description", Tr::tr("Description"),
                                    items.size() == 1 ? items.first().text("description") : QString());
    if (items.size() > 1) {
        form->addNote(Tr::tr("To give each its own, export the table, edit the file, and drop it on the window."));
    }
    form->openWith([=](Database& database) { return planEdits(database, items, {{"description", text()}}); });
}

void askForOwner(Shell& shell, QWidget* owner, const QList<Record>& items) {
    askForReference(shell, owner, Tr::tr("Change the owner of %1"), Tr::tr("New owner"), "users", "owner_id", items);
}

void guardDeletion(PlanDialog* dialog, const QList<Record>& items) {
    dialog->askToType(items.size() == 1 ? items.first().name() : namesOf(items));
}

} // namespace tw
