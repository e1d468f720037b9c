#include "ui/features/retiring/retiring.h"

#include "services/operations/catalog/catalog.h"
#include "services/operations/retiring/backups.h"
#include "services/retiring/reports.h"
#include "ui/kit/formdialog.h"
#include "ui/plans/planform.h"

namespace tw {
namespace {

QVariant selectedCell(const TableView& table, const char* key) {
    return table.cell(table.selectedRowNumbers().value(0, -1), key);
}

/// It is enabled while one row is selected that `fits`. A row's item may be gone, so this cannot go by the selection.
QPushButton* restoreButton(OpenSite& site, TableView* table, const std::function<bool()>& fits) {
    QPushButton* restore = button("restoreItem", Tr::tr("Restore…"));
    restore->setEnabled(false);
    QObject::connect(table, &TableView::chosen, restore, [=, &site] {
        restore->setEnabled(site.isWritable() && table->selectedRowNumbers().size() == 1 && fits());
    });
    QObject::connect(restore, &QPushButton::clicked, table, [&site, table] {
        const Record item({findKind(selectedCell(*table, "kind").toString()), selectedCell(*table, "id").toString()},
                          {});
        PlanDialog::openFor(site, table, plannerFor(site, catalog()["restore"], Inputs().set(input::subject, item)));
    });
    return restore;
}

QWidget* makeRoundsPage(OpenSite& site, Actions& actions, Tables& tables) {
    ReportView* rounds = tables.report(Tr::tr("Rounds"), ReportView::Size::Compact);
    rounds->setSource(roundsReport);
    rounds->table().setObjectName("rounds");
    rounds->table().setSelectionMode(QAbstractItemView::SingleSelection);
    for (const char* id : {"retirePurge", "retireFinish", "retireStart"}) {
        rounds->addControl(actions.buttonFor(id));
    }
    ReportView* workbooks = tables.report(Tr::tr("Retiring"));
    TableView* table = &workbooks->table();
    workbooks->addControl(restoreButton(site, table, [table] {
        return !selectedCell(*table, "archived_at").isNull() && selectedCell(*table, "state") != "kept";
    }));
    const auto showRound = [rounds, workbooks] {
        workbooks->replaceSource([id = selectedCell(rounds->table(), "round").toString()](Database& database) {
            return retirementsReport(database, id);
        });
    };
    QObject::connect(&rounds->table(), &TableView::chosen, workbooks, showRound);
    showRound();
    return tables.splitter("rounds", Qt::Vertical)->withPanes(rounds, workbooks, {200, 440});
}

void clearBackups(OpenSite& site, QWidget* parent, int days, const std::function<void()>& onCleared) {
    const auto remove = [=, &site](const QList<BackupFile>& old) {
        site.run(
            parent, [old](const std::stop_token&) { return awaited(QtConcurrent::run(removeBackups, old)); },
            onCleared);
    };
    site.read(
        parent, [path = site.cache().path(), days](Database& database) { return listBackups(database, path, days); },
        [=, &site](const QList<BackupFile>& old) {
            if (old.isEmpty()) {
                site.report(Tone::Plain, Tr::tr("No backup is that old."));
                return;
            }
            confirm(parent,
                    joinSentences(
                        {backupsReport(old).summary, Tr::tr("Once they are removed, their items cannot be restored.")}),
                    Tr::tr("Remove for good"), [remove, old] { remove(old); });
        });
}

QWidget* makeBackupsPage(OpenSite& site, Tables& tables) {
    ReportView* backups = tables.report(Tr::tr("Backups"));
    const auto reload = [backups, path = site.cache().path()] {
        backups->replaceSource([path](Database& database) { return backupsReport(listBackups(database, path)); });
    };
    reload();
    TableView* table = &backups->table();
    QPushButton* clear = button("clearBackups", Tr::tr("Clear old ones…"));
    backups->addControl(clear);
    backups->addControl(restoreButton(site, table, [table] { return !selectedCell(*table, "id").isNull(); }));
    QObject::connect(clear, &QPushButton::clicked, backups, [&site, backups, reload] {
        auto* form = new FormDialog(Tr::tr("Clear old backups"), backups, Tr::tr("Continue…"));
        const auto days = form->addNumber("days", Tr::tr("Older than"), 180, Tr::tr(" days"));
        form->openToRun([=, &site] { clearBackups(site, backups, days(), reload); },
                        [days, &site] {
                            return site.withProfile(
                                {CommandLine{"backup clear"}.addOption("--older-than", QString::number(days()))});
                        });
    });
    return backups;
}

} // namespace

WorkspaceSpec retiringWorkspace(OpenSite& site, Actions& actions, Tables& tables, Navigator& navigator,
                                SyncDriver& sync) {
    const QList<ListTab> tabs{
        {.page = [&] { return makeRoundsPage(site, actions, tables); }, .section = "rounds", .title = Tr::tr("Rounds")},
        {.kind = Kind::Notice,
         .nothingText = Tr::tr("No notices yet. Select items in any list, and choose Operate > Tell owners.")},
        {.page = [&] { return makeBackupsPage(site, tables); }, .section = "backups", .title = Tr::tr("Backups")}};
    return StreamsWorkspace::spec({"retiring", Tr::tr("Retiring"), "archive", "retiring.md"}, tabs, tables, navigator,
                                  sync);
}

} // namespace tw
