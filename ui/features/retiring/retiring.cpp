#include "ui/features/retiring/retiring.h"

#include "services/operations/catalog/catalog.h"
#include "services/operations/retiring/backups.h"
#include "services/retiring/reports.h"
#include "services/tableau/sitecalls.h"
#include "ui/kit/formdialog.h"
#include "ui/plans/planform.h"
#include "ui/tables/browser.h"

#include <QDesktopServices>

namespace tw {
namespace {

/// Adds "Restore…", which is enabled while one row is selected and `fits` is true. A row's item may have been deleted,
/// so this cannot use `Selection`.
void addRestoreButton(OpenSite& site, ReportView* list, const std::function<bool()>& fits) {
    TableView* table = &list->table();
    QToolButton* restore = list->footer().addButton("restoreItem", Tr::tr("Restore…"), "arrow-counterclockwise");
    restore->setEnabled(false);
    QObject::connect(table, &TableView::chosen, restore, [=, &site] {
        restore->setEnabled(site.isWritable() && table->selectedRowNumbers().size() == 1 && fits());
    });
    QObject::connect(restore, &QToolButton::clicked, table, [&site, table] {
        const Record item({findKind(table->selectedCell("kind").toString()), table->selectedCell("id").toString()}, {});
        PlanDialog::openFor(site, table, plannerFor(site, catalog()["restore"], Inputs().set(input::subject, item)));
    });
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
            confirm(
                parent,
                joinSentences({backupsReport(old).summary,
                               Tr::tr("Once these backups are removed, their items cannot be restored from them.")}),
                Tr::tr("Remove permanently"), [remove, old] { remove(old); });
        });
}

QWidget* makeBackupList(OpenSite& site, Tables& tables) {
    ReportView* backups = tables.report(Tr::tr("Backups"));
    const auto reload = [backups, path = site.cache().path()] {
        backups->replaceSource([path](Database& database) { return backupsReport(listBackups(database, path)); });
    };
    reload();
    TableView* table = &backups->table();
    addRestoreButton(site, backups, [table] { return !table->selectedCell("id").isNull(); });
    const QToolButton* clear = backups->footer().addButton("clearBackups", Tr::tr("Remove old backups…"), "trash");
    QObject::connect(clear, &QToolButton::clicked, backups, [&site, backups, reload] {
        auto* form = new FormDialog(Tr::tr("Remove old backups"), backups, Tr::tr("Continue…"));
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

QWidget* makeRetiringPage(OpenSite& site, Tables& tables) {
    ReportView* rounds = tables.report(Tr::tr("Campaigns"), ReportView::Size::Compact);
    rounds->setSource(roundsReport);
    rounds->table().setObjectName("rounds");
    rounds->table().setSelectionMode(QAbstractItemView::SingleSelection);
    rounds->footer().addActionButtons({"retireStart", "retireFinish", "retirePurge"});
    ReportView* workbooks = tables.report(Tr::tr("Retiring"));
    TableView* table = &workbooks->table();
    addRestoreButton(site, workbooks, [table] {
        return !table->selectedCell("archived_at").isNull() && table->selectedCell("state") != "kept";
    });
    const auto showRound = [rounds, workbooks] {
        workbooks->replaceSource([id = rounds->table().selectedCell("round").toString()](Database& database) {
            return retirementsReport(database, id);
        });
    };
    QObject::connect(&rounds->table(), &TableView::chosen, workbooks, showRound);
    showRound();
    return tables.splitter("rounds", Qt::Vertical)->withPanes(rounds, workbooks, {200, 440});
}

QWidget* makeDeletedPage(OpenSite& site, Tables& tables) {
    Browser* bin = tables.browser();
    bin->hideDetails();
    bin->setStreams(streams({Kind::BinnedItem}));
    bin->setQuery({.streams = streams({Kind::BinnedItem}), .sort = field::name});
    bin->setNothingText(Tr::tr("Tableau's recycle bin is empty, or this site does not have one."));
    QToolButton* open = bin->footer().addButton("openBin", Tr::tr("Restore in Tableau…"), "box-arrow-up-right");
    QObject::connect(open, &QToolButton::clicked, bin, [&site] {
        QDesktopServices::openUrl(webAddress(site.connection(), Record(stream(Kind::BinnedItem))));
    });
    const auto headed = [](const QString& title, QWidget* list) {
        QVBoxLayout* layout = column(nullptr, {panel(row({plainLabel(title, "heading")}, {12, 8, 10, 0})), list});
        layout->setStretch(1, 1);
        return panel(layout, "sheet");
    };
    return tables.splitter("deleted", Qt::Vertical)
        ->withPanes(
            headed(Tr::tr("Backups that Tabwarden made before deleting or overwriting"), makeBackupList(site, tables)),
            headed(Tr::tr("Tableau's recycle bin"), bin), {320, 300});
}

} // namespace tw
