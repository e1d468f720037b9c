#include "ui/features/jobs/refreshusepage.h"

#include "models/policyfile.h"
#include "services/audit/refreshuse.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/fixes/fixes.h"
#include "services/operations/scheduled/tasks.h"
#include "ui/features/jobs/refreshes.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/kit/splitter.h"
#include "ui/plans/operationform.h"

namespace tw {
namespace {

using RowsAction = std::function<void(const QList<Record>&)>;

/// A button for the items of the selected rows.
QPushButton* rowsButton(OpenSite& site, TableView* table, QPushButton* pressed, const RowsAction& run) {
    pressed->setEnabled(false);
    QObject::connect(table, &TableView::chosen, pressed,
                     [=, &site] { pressed->setEnabled(site.isWritable() && table->selectionModel()->hasSelection()); });
    QObject::connect(pressed, &QPushButton::clicked, table, [=, &site] {
        QList<Finding> rows;
        for (const int row : table->selectedRowNumbers()) {
            rows << Finding{.item = {findKind(table->cell(row, "kind").toString()), table->cell(row, "id").toString()}};
        }
        site.read(
            table, [rows](Database& database) { return itemsOf(database, rows); },
            [run](const QList<Record>& items) {
                if (!items.isEmpty()) {
                    run(items);
                }
            });
    });
    return pressed;
}

QPushButton* rescheduleButton(OpenSite& site, TableView* table) {
    return rowsButton(site, table, button("rescheduleItems", Tr::tr("Change the schedule…")),
                      [&site, table](const QList<Record>& items) {
                          site.read(
                              table, [items](Database& database) { return tasksOf(database, items); },
                              [&site, table](const QList<Record>& tasks) { openReschedule(site, table, tasks); });
                      });
}

/// As the audit's fix, so that the plan checks that they are still unused.
QPushButton* stopButton(OpenSite& site, TableView* table, PolicyFile& policy) {
    return rowsButton(
        site, table, button("stopRefreshing", Tr::tr("Stop refreshing…")),
        [&site, table, &policy](const QList<Record>& items) {
            const QString rule = "unused-refreshes";
            site.read(
                table,
                [rule, read = policy.reader()](Database&) { return FindingReason{rule, read().limitsFor(rule)}; },
                [&site, table, items](const FindingReason& reason) {
                    openOperation(site, table, fixFor(catalog(), reason)->operation, {}, items);
                });
        });
}

QWidget* withButtons(ReportView* report, const QList<QWidget*>& buttons) {
    QVBoxLayout* layout =
        column(nullptr, {report, panel(row(buttons + QList<QWidget*>(1, nullptr), {10, 6, 10, 6}), "footer")});
    layout->setStretch(0, 1);
    return panel(layout);
}

} // namespace

QWidget* makeRefreshUsePage(OpenSite& site, Tables& tables, Actions& actions, PolicyFile& policy) {
    ReportView* unopened = tables.report(Tr::tr("Refreshed often, never opened"));
    unopened->table().setObjectName("unopened");
    const auto judge = [unopened, &policy] {
        unopened->replaceSource(
            [read = policy.reader()](Database& database) { return unopenedRefreshesReport(database, read()); });
    };
    QObject::connect(&policy, &PolicyFile::changed, unopened, judge);
    judge();
    ReportView* outdated = tables.report(Tr::tr("Opened often, data old"));
    outdated->setSource(outdatedExtractsReport);
    QWidget* page = tables.splitter("refreshUse", Qt::Vertical)
                        ->withPanes(withButtons(unopened, {rescheduleButton(site, &unopened->table()),
                                                           stopButton(site, &unopened->table(), policy)}),
                                    withButtons(outdated, {actions.buttonFor("refresh"), actions.buttonFor("newTask"),
                                                           rescheduleButton(site, &outdated->table())}),
                                    {320, 320});
    setManualPage(page, "refreshes.md");
    return page;
}

} // namespace tw
