#include "ui/features/jobs/refreshusepage.h"

#include "models/policyfile.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/scheduled/tasks.h"
#include "services/questions/refreshuse.h"
#include "ui/features/jobs/refreshes.h"
#include "ui/kit/basics.h"
#include "ui/kit/splitter.h"
#include "ui/plans/operationform.h"
#include "ui/plans/rowbuttons.h"

namespace tw {
namespace {

void addRescheduleButton(OpenSite& site, ReportView* report) {
    TableView* table = &report->table();
    forRows(report->footer().addButton("rescheduleItems", Tr::tr("Change the schedule…")), site, table,
            [&site, table](const QList<Record>& items) {
                site.read(
                    table, [items](Database& database) { return tasksOf(database, items); },
                    [&site, table](const QList<Record>& tasks) { openReschedule(site, table, tasks); });
            });
}

QWidget* makeUnopenedPane(OpenSite& site, Tables& tables, PolicyFile& policy) {
    ReportView* report = tables.report(Tr::tr("Refreshed often, not opened"));
    TableView* table = &report->table();
    table->setObjectName("unopened");
    const auto judge = [report, &policy] {
        report->replaceSource(
            [read = policy.reader()](Database& database) { return unopenedRefreshesReport(database, read()); });
    };
    QObject::connect(&policy, &PolicyFile::changed, report, judge);
    judge();
    const auto stop = [&site, table, &policy](const QList<Record>& items) {
        openFix(site, table, policy, "unused-refreshes", items);
    };
    addRescheduleButton(site, report);
    forRows(report->footer().addButton("stopRefreshing", Tr::tr("Stop refreshing…")), site, table, stop);
    return report;
}

QWidget* makeOutdatedPane(OpenSite& site, Tables& tables) {
    ReportView* report = tables.report(Tr::tr("Opened often, but out of date"));
    TableView* table = &report->table();
    table->setObjectName("outdated");
    report->setSource(outdatedExtractsReport);
    const auto refresh = [&site, table](const QList<Record>& items) {
        const Operation& operation = catalog()["refresh"];
        openOperation(site, table, operation, operation.entries.first(), items);
    };
    const auto schedule = [&site, table](const QList<Record>& items) { openNewTask(site, table, items); };
    addRescheduleButton(site, report);
    forRows(report->footer().addButton("scheduleItems", Tr::tr("Schedule a refresh…")), site, table, schedule);
    forRows(report->footer().addButton("refreshItems", Tr::tr("Refresh now…")), site, table, refresh);
    return report;
}

} // namespace

QWidget* makeRefreshUsePage(OpenSite& site, Tables& tables, PolicyFile& policy) {
    QWidget* unopened = makeUnopenedPane(site, tables, policy);
    QWidget* page =
        tables.splitter("refreshUse", Qt::Vertical)->withPanes(unopened, makeOutdatedPane(site, tables), {320, 320});
    return page;
}

} // namespace tw
