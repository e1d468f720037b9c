#include "services/domain/descriptions.h"

// clang-format off
namespace tw {
namespace {

/// Server names a shared schedule; Cloud spells it out in place, with no id or name.
Columns scheduled(Columns columns) {
    const QString interval = "schedule/frequencyDetails/intervals/interval/";
    return columns
        .hidden("schedule_id", "schedule/id")
        .text("schedule_name", Tr::tr("Schedule"), "schedule/name").links("schedule_id", {Kind::Schedule})
        .text(field::frequency, Tr::tr("Frequency"), "schedule/frequency").shown()
        .time("next_run_at", Tr::tr("Next run"), "schedule/nextRunAt").shown().quiet()
        .text("start_time", Tr::tr("Starts at"), "schedule/frequencyDetails/start")
        .text("end_time", Tr::tr("Ends at"), "schedule/frequencyDetails/end")
        .texts("interval_hours", Tr::tr("Every (hours)"), interval + "hours")
        .texts("interval_minutes", Tr::tr("Every (minutes)"), interval + "minutes")
        .texts("week_days", Tr::tr("Weekdays"), interval + "weekDay")
        .texts("month_days", Tr::tr("Days of the month"), interval + "monthDay");
}

Columns task(Columns columns) {
    return scheduled(columns
        .number(field::consecutiveFailedCount, Tr::tr("Failures in a row"), "consecutiveFailedCount").shown()
        .text(field::type, Tr::tr("Type"), "type")
        .number("priority", Tr::tr("Priority"), "priority"));
}

Stream jobs() {
    const Kinds runnable{Kind::Workbook, Kind::Datasource, Kind::Flow};
    return {
        .kind = Kind::Job, .singular = Tr::tr("Job"), .plural = Tr::tr("Jobs"), .icon = "hourglass-split",
        .path = "/jobs", .element = {"backgroundJobs", "backgroundJob"}, .sort = "createdAt:asc",
        .sinceFilter = "createdAt", .sinceColumn = "created_at", .openWhileNull = "ended_at",
        .keepsHistory = false, .minorApiVersion = 1,
        .columns = Columns().hidden(field::id, "id")
            .computed(field::name, Tr::tr("Name"), "coalesce(nullif(t.title, ''), " +
                      nameOf(runnable, "(SELECT j.target_id FROM mirror.job_notes j WHERE j.id = t.id)") + ", t.job_type)")
                .links("target_id", runnable).shown()
            .text(field::status, Tr::tr("Status"), "status").shown()
            .text(field::jobType, Tr::tr("Type"), "jobType|type").shown()
            .text(field::title, Tr::tr("Title"), "title")
            .text("subtitle", Tr::tr("Subtitle"), "subtitle")
            .number("priority", Tr::tr("Priority"), "priority")
            .time(field::createdAt, Tr::tr("Created"), "createdAt").shown()
            .time(field::startedAt, Tr::tr("Started"), "startedAt")
            .time(field::endedAt, Tr::tr("Ended"), "endedAt|completedAt").shown()
            .computed("seconds", Tr::tr("Seconds"), "unixepoch(t.ended_at) - unixepoch(t.started_at)", Type::Integer).shown()
            .computed(field::notes, Tr::tr("Notes"), "SELECT o.notes FROM mirror.job_notes o WHERE o.id = t.id")
            .computed(field::targetId, "target_id", "SELECT o.target_id FROM mirror.job_notes o WHERE o.id = t.id").internal()
            .list()};
}

Stream extractRefreshTasks() {
    const Kinds targets{Kind::Workbook, Kind::Datasource};
    const QString target = "coalesce(t.workbook_id, t.datasource_id)";
    return {
        .kind = Kind::ExtractRefreshTask, .singular = Tr::tr("Refresh task"),
        .plural = Tr::tr("Refresh tasks"), .icon = "arrow-repeat",
        .path = "/tasks/extractRefreshes", .element = {"tasks", "task", "extractRefresh"}, .paging = Paging::None,
        .columns = task(Columns().hidden(field::id, "id")
            .computed(field::name, Tr::tr("Refreshes"), lastKnownName(targets, target)).links("target_id", targets).shown()
            .hidden(field::workbookId, "workbook/id")
            .hidden(field::datasourceId, "datasource/id")
            .computed(field::targetId, "target_id", target).internal())
            .list()};
}

Stream flowTasks() {
    return {
        .kind = Kind::FlowTask, .singular = Tr::tr("Flow task"), .plural = Tr::tr("Flow tasks"),
        .icon = "calendar-check", .path = "/tasks/runFlow", .element = {"tasks", "task", "flowRun"},
        .paging = Paging::None, .minorApiVersion = 3,
        .columns = task(Columns().hidden(field::id, "id")
            .computed(field::name, Tr::tr("Flow"), lastKnownName({Kind::Flow}, "t.flow_id")).links("flow_id", {Kind::Flow}).shown()
            .hidden(field::flowId, "flow/id"))
            .list()};
}

Stream flowRuns() {
    return {
        .kind = Kind::FlowRun, .singular = Tr::tr("Flow run"), .plural = Tr::tr("Flow runs"),
        .icon = "play-circle", .path = "/flows/runs", .element = {"flowRuns", "flowRuns"}, .paging = Paging::Uncounted,
        .sort = "startedAt:asc", .sinceFilter = "startedAt", .sinceColumn = "started_at", .openWhileNull = "completed_at",
        .keepsHistory = false, .minorApiVersion = 10,
        .columns = Columns().hidden(field::id, "id")
            .computed(field::name, Tr::tr("Flow"), lastKnownName({Kind::Flow}, "t.flow_id")).links("flow_id", {Kind::Flow}).shown()
            .hidden(field::flowId, "flowId")
            .text(field::status, Tr::tr("Status"), "status").shown()
            .time(field::startedAt, Tr::tr("Started"), "startedAt").shown()
            .time("completed_at", Tr::tr("Ended"), "completedAt").shown()
            .number("progress", Tr::tr("Progress (%)"), "progress")
            .hidden("background_job_id", "backgroundJobId")
            .list()};
}

Stream subscriptions() {
    return {
        .kind = Kind::Subscription, .singular = Tr::tr("Subscription"),
        .plural = Tr::tr("Subscriptions"), .icon = "envelope", .path = "/subscriptions",
        .element = {"subscriptions", "subscription"}, .readableById = true,
        .columns = scheduled(Columns().hidden(field::id, "id").text(field::name, Tr::tr("Subject"), "subject").shown()
            .reference("user", Tr::tr("Recipient"), "user/id", {Kind::User}).shown()
            .reference("content", Tr::tr("Sends"), "content/id", {Kind::View, Kind::Workbook}).shown()
            .text("content_type", Tr::tr("Content type"), "content/type")
            .flag("suspended", Tr::tr("Suspended"), "suspended").shown()
            .text("message", Tr::tr("Message"), "message")
            .flag("attach_image", Tr::tr("Attaches an image"), "attachImage")
            .flag("attach_pdf", Tr::tr("Attaches a PDF"), "attachPdf")
            .flag("send_if_view_empty", Tr::tr("Sent when empty"), "content/sendIfViewEmpty")
            .text("page_orientation", Tr::tr("Page orientation"), "pageOrientation")
            .text("page_size", Tr::tr("Page size"), "pageSizeOption"))
            .list()};
}

Stream schedules() {
    return {
        .kind = Kind::Schedule, .singular = Tr::tr("Schedule"), .plural = Tr::tr("Schedules"),
        .icon = "calendar3", .path = "/schedules", .element = {"schedules", "schedule"}, .serverOnly = true,
        .columns = Columns().idAndName()
            .text(field::type, Tr::tr("Type"), "type").shown()
            .text(field::state, Tr::tr("State"), "state").shown()
            .text(field::frequency, Tr::tr("Frequency"), "frequency").shown()
            .time("next_run_at", Tr::tr("Next run"), "nextRunAt").shown().quiet()
            .number("priority", Tr::tr("Priority"), "priority")
            .text("execution_order", Tr::tr("Execution order"), "executionOrder")
            .time(field::createdAt, Tr::tr("Created"), "createdAt")
            .time(field::updatedAt, Tr::tr("Modified"), "updatedAt").quiet()
            .list()};
}

Stream webhooks() {
    return {
        .kind = Kind::Webhook,
        .singular = Tr::tr("Webhook"), .plural = Tr::tr("Webhooks"), .icon = "broadcast",
        .path = "/webhooks", .element = {"webhooks", "webhook"}, .paging = Paging::None,
        .readableById = true, .onDemand = true, .minorApiVersion = 6,
        .columns = Columns().idAndName()
            .text(field::event, Tr::tr("Event"), "event|webhook-source/*").shown()
            .text(field::destination, Tr::tr("Destination"), "webhook-destination/webhook-destination-http/url")
                .originOnly().shown()
            .flag("is_enabled", Tr::tr("Enabled"), "isEnabled").shown()
            .text("status_change_reason", Tr::tr("Disabled because"), "statusChangeReason")
            .owner()
            .list()};
}

} // namespace

QList<Stream> automationStreams() {
    return {jobs(), extractRefreshTasks(), flowTasks(), flowRuns(), subscriptions(), schedules(), webhooks()};
}

} // namespace tw
