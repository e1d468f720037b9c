#include "ui/features/jobs/jobs.h"

#include "services/core/text.h"
#include "services/operations/webhooks/webhooks.h"
#include "ui/features/jobs/failures.h"
#include "ui/features/jobs/refreshes.h"
#include "ui/features/jobs/refreshusepage.h"
#include "ui/features/jobs/timeline.h"

namespace tw {

void addJobActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner) {
    const auto test = [&site, &selection, owner] {
        site.run(
            owner,
            [&site, webhook = selection.only()](const std::stop_token& stop) {
                return testWebhook(&site.session(), webhook, stop);
            },
            [&site](int status) {
                site.report(status / 100 == 2 ? Tone::Good : Tone::Warning,
                            Tr::tr("Tableau called the address, which answered HTTP %1.").arg(status));
            });
    };
    actions.add(owner,
                {.id = "testWebhook",
                 .menu = Menu::Operate,
                 .text = Tr::tr("Test webhook"),
                 .icon = "play-fill",
                 .run = test,
                 .isEnabled = [&selection] { return selection.isOne(Kind::Webhook) && !selection.only().isNull(); },
                 .contextual = true});
}

WorkspaceSpec jobsWorkspace(OpenSite& site, Actions& actions, Selection& selection, Tables& tables,
                            Navigator& navigator, SyncDriver& sync, PolicyFile& policy) {
    const auto timeline = [&] { return withJobNotes(new Timeline(site, navigator), site, selection, sync); };
    const auto failures = [&] { return withJobNotes(makeFailuresPage(tables, actions), site, selection, sync); };
    const QList<ListTab> tabs{
        {.kind = Kind::Job, .buttons = {"rerun", "cancelJob"}, .header = timeline},
        {.page = failures, .section = "failures", .title = Tr::tr("Failures")},
        {.kind = Kind::StartedJob, .buttons = {"rerun", "cancelJob"}, .title = Tr::tr("Started here")},
        {.kind = Kind::ExtractRefreshTask,
         .buttons = {"run", "newTask", "reschedule", "restartTask", "deleteTask"},
         .header = [&] { return makeLoadChart(site, navigator); },
         .title = Tr::tr("Refreshes")},
        {.page = [&] { return makeRefreshUsePage(site, tables, policy); },
         .section = "refresh_use",
         .title = Tr::tr("Refresh use")},
        {Kind::FlowTask, {"run"}},
        {Kind::FlowRun},
        {Kind::Subscription, {"suspendSubscription", "resumeSubscription", "giveSubscription", "deleteSubscription"}},
        {Kind::Schedule},
        {Kind::Webhook, {"newWebhook", "testWebhook", "deleteWebhook"}},
        {Kind::Notification, {"notifications"}}};
    return StreamsWorkspace::spec({"jobs", Tr::tr("Jobs"), "hourglass-split", "operations.md"}, tabs, tables, navigator,
                                  sync);
}

} // namespace tw
