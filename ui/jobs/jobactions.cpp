#include "services/core/text.h"
#include "services/plans/jobs.h"
#include "services/plans/webhooks.h"
#include "ui/dialogs/formdialog.h"
#include "ui/frame/editactions.h"
#include "ui/jobs/operations.h"

namespace tw {
namespace {

void askForWebhook(Shell& shell, QWidget* owner) {
    QList<Choice> events;
    for (const QString& event : webhookEvents()) {
        events.append({event, sentenceCase(event)});
    }
    auto* form = new FormDialog(shell, Tr::tr("New webhook"), owner);
    const auto name = form->addText("name", Tr::tr("Name"));
    const auto event = form->addChoice("event", Tr::tr("Event"), events, "DatasourceRefreshFailed");
    const auto address =
        form->addSecret("address", Tr::tr("Address"), {}, Tr::tr("https://… Only its host is stored here"));
    form->openWith([=](Database&) { return planCreateWebhooks(name(), {event()}, address()); });
}

void testSelectedWebhook(Shell& shell, QWidget* owner) {
    shell.run(
        owner,
        [session = &shell.site.session(), webhook = shell.onlySelected()](const std::stop_token& stop) {
            return testWebhook(session, webhook, stop);
        },
        [&shell](int status) {
            shell.report(status / 100 == 2 ? Tone::Good : Tone::Warning,
                         Tr::tr("Tableau called the address, which answered HTTP %1.").arg(status));
        });
}

/// Many jobs are not read to find out.
bool maySelectionBeRunning(const Shell& shell) {
    return shell.selection.keys().size() > 1 || shell.onlySelected().value("ended_at").isNull();
}

} // namespace

void addJobActions(Shell& shell, QWidget* owner) {
    const auto run = [&shell, owner](const QList<Record>& items) {
        PlanDialog::openFor(shell, owner, [site = &shell.site, items](const std::stop_token& stop) {
            return planRun(site, items, stop);
        });
    };
    addEdit(shell, owner,
            {.id = "refresh",
             .menu = Menu::Operate,
             .text = Tr::tr("Refresh extracts…"),
             .icon = "arrow-repeat",
             .shortcut = Qt::CTRL | Qt::Key_R,
             .startsGroup = true},
            {"workbook", "datasource"}, run);
    addEdit(shell, owner, {.id = "run", .menu = Menu::Operate, .text = Tr::tr("Run now…"), .icon = "play-fill"},
            {"flow", "extract_refresh_task", "flow_task"}, run);
    addEdit(shell, owner,
            {.id = "deleteTask", .menu = Menu::Operate, .text = Tr::tr("Delete refresh task…"), .icon = "trash"},
            {"extract_refresh_task"}, [&shell, owner](const QList<Record>& tasks) {
                guardDeletion(PlanDialog::openFor(shell, owner, [tasks](Database&) { return planDeleteTasks(tasks); }),
                              tasks);
            });
    addEdit(shell, owner,
            {.id = "cancelJob",
             .menu = Menu::Operate,
             .text = Tr::tr("Cancel job…"),
             .icon = "x-lg",
             .isEnabled = [&shell] { return maySelectionBeRunning(shell); }},
            {"job", "started_job"}, [&shell, owner](const QList<Record>& jobs) {
                PlanDialog::openFor(shell, owner, [jobs](Database&) { return planCancelJobs(jobs); });
            });
    shell.actions.add(owner, {.id = "newWebhook",
                              .menu = Menu::Operate,
                              .text = Tr::tr("New webhook…"),
                              .icon = "broadcast",
                              .run = [&shell, owner] { askForWebhook(shell, owner); },
                              .isEnabled = [&shell] { return shell.isWritable(); }});
    shell.actions.add(owner, {.id = "testWebhook",
                              .menu = Menu::Operate,
                              .text = Tr::tr("Test webhook"),
                              .icon = "play-fill",
                              .run = [&shell, owner] { testSelectedWebhook(shell, owner); },
                              .isEnabled = [&shell] { return shell.selection.isOne("webhook"); },
                              .contextual = true});
    addEdit(shell, owner,
            {.id = "deleteWebhook", .menu = Menu::Operate, .text = Tr::tr("Delete webhook…"), .icon = "trash"},
            {"webhook"}, [&shell, owner](const QList<Record>& webhooks) {
                PlanDialog::openFor(shell, owner, [webhooks](Database&) { return planDeleteWebhooks(webhooks); });
            });
}

} // namespace tw
