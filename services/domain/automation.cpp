#include "services/domain/descriptions.h"

// clang-format off
namespace tw {
namespace {

/// On Server, a task refers to a shared schedule. On Cloud, its schedule is inline and has no id or name.
Columns scheduled(Columns columns) {
    const QString interval = "schedule/frequencyDetails/intervals/interval/";
    return columns
        .hidden(field::scheduleId, "schedule/id")
        .text(field::scheduleName, Tr::tr("Schedule"), "schedule/name").links("schedule_id", {Kind::Schedule})
        .text(field::frequency, Tr::tr("Frequency"), "schedule/frequency").shown()
        .time(field::nextRunAt, Tr::tr("Next run"), "schedule/nextRunAt").shown().quiet()
        .text(field::startTime, Tr::tr("Starts at"), "schedule/frequencyDetails/start")
        .text(field::endTime, Tr::tr("Ends at"), "schedule/frequencyDetails/end")
        .texts(field::intervalHours, Tr::tr("Every (hours)"), interval + "hours")
        .texts(field::intervalMinutes, Tr::tr("Every (minutes)"), interval + "minutes")
        .texts(field::weekDays, Tr::tr("Weekdays"), interval + "weekDay")
        .texts(field::monthDays, Tr::tr("Days of the month"), interval + "monthDay");
}

Columns task(Columns columns) {
    return scheduled(columns
        .number(field::consecutiveFailedCount, Tr::tr("Consecutive failures"), "consecutiveFailedCount")
            .as(Look::Failures).shown()
        .text(field::type, Tr::tr("Type"), "type").as(Look::Word)
        .number("priority", Tr::tr("Priority"), "priority"))
        // REST does not show a suspension, which Tableau imposes after five failures.
        .computed(field::state, Tr::tr("State"), "CASE WHEN t.consecutive_failed_count >= 5 THEN 'probably suspended' "
                                                 "WHEN t.consecutive_failed_count > 0 THEN 'failing' END").as(Look::State).shown();
}

Stream jobs() {
    const Kinds runnable{Kind::Workbook, Kind::Datasource, Kind::Flow};
    const QString target = "(SELECT j.target_id FROM mirror.job_notes j WHERE j.id = t.id)";
    const QString owner = QString("coalesce(%1, %2, %3)").arg(lookup(Kind::Workbook, target, "o.owner_id"),
        lookup(Kind::Datasource, target, "o.owner_id"), lookup(Kind::Flow, target, "o.owner_id"));
    return {
        .kind = Kind::Job, .singular = Tr::tr("Job"), .plural = Tr::tr("Jobs"), .icon = "hourglass-split",
        .path = "/jobs", .element = {"backgroundJobs", "backgroundJob"}, .sort = "createdAt:asc",
        .sinceFilter = "createdAt", .sinceColumn = "created_at", .openWhileNull = "ended_at",
        .keepsHistory = false, .minorApiVersion = 1,
        .columns = Columns().hidden(field::id, "id")
            .computed(field::name, Tr::tr("Name"), "coalesce(nullif(t.title, ''), " +
                      nameOf(runnable, target) + ", t.job_type)")
                .as(Look::JobName).links("target_id", runnable).shown()
            .text(field::status, Tr::tr("Status"), "status").as(Look::State).shown()
            .text(field::jobType, Tr::tr("Type"), "jobType|type").as(Look::Word).shown()
            .text(field::title, Tr::tr("Title"), "title")
            .text("subtitle", Tr::tr("Subtitle"), "subtitle")
            .number("priority", Tr::tr("Priority"), "priority")
            .time(field::createdAt, Tr::tr("Created"), "createdAt").shown()
            .time(field::startedAt, Tr::tr("Started"), "startedAt")
            .time(field::endedAt, Tr::tr("Ended"), "endedAt|completedAt").shown()
            .computed("seconds", Tr::tr("Seconds"), "unixepoch(t.ended_at) - unixepoch(t.started_at)", Type::Integer).shown()
            .computed(field::notes, Tr::tr("Notes"), "SELECT o.notes FROM mirror.job_notes o WHERE o.id = t.id")
            .computed(field::targetId, "target_id", "SELECT o.target_id FROM mirror.job_notes o WHERE o.id = t.id").internal()
            .computed(field::ownerId, "owner_id", owner).internal()
            .computed(field::ownerName, Tr::tr("Owner"), nameOf({Kind::User}, owner)).links("owner_id", {Kind::User})};
}

Stream extractRefreshTasks() {
    const Kinds targets{Kind::Workbook, Kind::Datasource};
    const QString target = "coalesce(t.workbook_id, t.datasource_id)";
    const auto ofTarget = [](const QString& column) {
        return QString("coalesce(%1, %2)").arg(lookup(Kind::Workbook, "t.workbook_id", column),
                                               lookup(Kind::Datasource, "t.datasource_id", column));
    };
    return {
        .kind = Kind::ExtractRefreshTask, .singular = Tr::tr("Refresh task"),
        .plural = Tr::tr("Refresh tasks"), .icon = "arrow-repeat",
        .path = "/tasks/extractRefreshes", .element = {"tasks", "task", "extractRefresh"}, .paging = Paging::None,
        .columns = task(Columns().hidden(field::id, "id")
            .computed(field::name, Tr::tr("Item"), lastKnownName(targets, target)).links("target_id", targets).shown()
            .hidden(field::workbookId, "workbook/id")
            .hidden(field::datasourceId, "datasource/id")
            .computed(field::targetId, "target_id", target).internal())
            .computed(field::projectPath, Tr::tr("Project"), lookup(Kind::Project, ofTarget("o.project_id"), "o.path")).shown()
            .computed(field::ownerId, "owner_id", ofTarget("o.owner_id")).internal()
            .computed(field::ownerName, Tr::tr("Owner"), nameOf({Kind::User}, ofTarget("o.owner_id")))
                .links("owner_id", {Kind::User}).shown()};
}

Stream flowTasks() {
    return {
        .kind = Kind::FlowTask, .singular = Tr::tr("Flow task"), .plural = Tr::tr("Flow tasks"),
        .icon = "calendar-check", .path = "/tasks/runFlow", .element = {"tasks", "task", "flowRun"},
        .paging = Paging::None, .minorApiVersion = 3,
        .columns = task(Columns().hidden(field::id, "id")
            .computed(field::name, Tr::tr("Flow"), lastKnownName({Kind::Flow}, "t.flow_id")).links("flow_id", {Kind::Flow}).shown()
            .hidden(field::flowId, "flow/id"))};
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
            .text(field::status, Tr::tr("Status"), "status").as(Look::State).shown()
            .time(field::startedAt, Tr::tr("Started"), "startedAt").shown()
            .time("completed_at", Tr::tr("Ended"), "completedAt").shown()
            .number("progress", Tr::tr("Progress (%)"), "progress")
            .hidden("background_job_id", "backgroundJobId")};
}

Stream subscriptions() {
    return {
        .kind = Kind::Subscription, .singular = Tr::tr("Subscription"),
        .plural = Tr::tr("Subscriptions"), .icon = "envelope", .path = "/subscriptions",
        .element = {"subscriptions", "subscription"}, .readableById = true,
        .columns = scheduled(Columns().hidden(field::id, "id").text(field::name, Tr::tr("Subject"), "subject").shown()
            .reference("user", Tr::tr("Recipient"), "user/id", {Kind::User}).shown()
            .reference("content", Tr::tr("Content"), "content/id", {Kind::View, Kind::Workbook}).shown()
            .text(field::contentType, Tr::tr("Content type"), "content/type")
            .flag(field::suspended, Tr::tr("Suspended"), "suspended").shown()
            .text(field::message, Tr::tr("Message"), "message")
            .flag(field::attachImage, Tr::tr("Attach image"), "attachImage")
            .flag(field::attachPdf, Tr::tr("Attach PDF"), "attachPdf")
            .flag(field::sendIfViewEmpty, Tr::tr("Send if empty"), "content/sendIfViewEmpty")
            .text(field::pageOrientation, Tr::tr("Page orientation"), "pageOrientation")
            .text(field::pageSize, Tr::tr("Page size"), "pageSizeOption"))
            .hidden(field::customViewId, "content/customViewId").quiet()
            .flag(field::refreshExtractTriggered, Tr::tr("Send on refresh"), "refreshExtractTriggered").quiet()};
}

Stream schedules() {
    return {
        .kind = Kind::Schedule, .singular = Tr::tr("Schedule"), .plural = Tr::tr("Schedules"),
        .icon = "calendar3", .path = "/schedules", .element = {"schedules", "schedule"}, .serverOnly = true,
        .columns = Columns().idAndName()
            .text(field::type, Tr::tr("Type"), "type").shown()
            .text(field::state, Tr::tr("State"), "state").as(Look::State).shown()
            .text(field::frequency, Tr::tr("Frequency"), "frequency").shown()
            .time(field::nextRunAt, Tr::tr("Next run"), "nextRunAt").shown().quiet()
            .number("priority", Tr::tr("Priority"), "priority")
            .text("execution_order", Tr::tr("Execution order"), "executionOrder")
            .time(field::createdAt, Tr::tr("Created"), "createdAt")
            .time(field::updatedAt, Tr::tr("Modified"), "updatedAt").quiet()};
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
            .owner()};
}

} // namespace

QList<Stream> automationStreams() {
    return {jobs(), extractRefreshTasks(), flowTasks(), flowRuns(), subscriptions(), schedules(), webhooks()};
}

} // namespace tw
