#include "services/streams/descriptions.h"

// The streams of the record file, which no sync can bring back.
// clang-format off
namespace tw {
namespace {

QStringList linkable() {
    return {"workbooks", "views", "datasources", "projects", "flows", "users", "groups", "group_sets", "custom_views",
            "subscriptions", "extract_refresh_tasks", "flow_tasks", "schedules"};
}

/// A value in the history, with the name of the item in place of an id.
QString readable(const QString& value) {
    return QString("coalesce(CASE WHEN t.field IN ('owner_id', 'user_id') THEN %1 "
                   "WHEN t.field IN ('project_id', 'parent_project_id') THEN %2 END, %3)")
        .arg(nameOf({"users"}, value), lookup("projects", value, "o.path"), value);
}

Stream activityEvents() {
    return {
        .name = "activity_events", .kind = "activity_event", .singular = Tr::tr("Activity event"),
        .plural = Tr::tr("Activity events"), .icon = "lightning", .table = "main.activity_events_rows",
        .fetcher = Fetcher::Activity, .keepsHistory = false,
        .columns = Columns().hidden("id").text("name", Tr::tr("Event")).shown()
            .time("event_time", Tr::tr("When")).shown()
            .reference("actor", Tr::tr("By"), {}, {"users"}).shown()
            .text("content_name", Tr::tr("About")).shown()
            .text("payload", Tr::tr("Payload"))
            .list()};
}

Stream changes() {
    return {
        .name = "changes", .kind = "change", .singular = Tr::tr("Change"), .plural = Tr::tr("Changes"),
        .icon = "clock-history", .table = "main.changes_rows", .fetcher = Fetcher::None,
        .columns = Columns().text("kind", Tr::tr("Kind")).shown().hidden("id")
            .text("name", Tr::tr("Name")).links("id", linkable()).shown()
            .text("change", Tr::tr("Change")).shown()
            .text("field", Tr::tr("Field")).shown()
            .hidden("before").hidden("after")
            .computed("before_text", Tr::tr("Before"), readable("t.\"before\"")).shown()
            .computed("after_text", Tr::tr("After"), readable("t.\"after\"")).shown()
            .computed("summary", Tr::tr("What"), "iif(t.field IS NULL, t.change || ' ' || replace(t.kind, '_', ' ') || ' ' || coalesce(t.name, ''), "
                "iif(t.kind = 'permission', t.name || ', ', '') || "
                      "replace(replace(t.field, '_id', ''), '_', ' ') || ': ' || coalesce(nullif(" + readable("t.\"before\"") + ", ''), 'none') || ' → ' || "
                "coalesce(nullif(" + readable("t.\"after\"") + ", ''), 'none'))")
            .time("seen_at", Tr::tr("Seen")).shown()
            .reference("parent", Tr::tr("In"), {}, {"groups", "datasources", "workbooks", "flows", "projects", "views"}).shown()
            .list()};
}

Stream journal() {
    return {
        .name = "journal", .kind = "step", .singular = Tr::tr("Step"), .plural = Tr::tr("Journal"),
        .icon = "journal-check", .table = "main.journal_rows", .fetcher = Fetcher::None,
        .columns = Columns().text("plan_id", Tr::tr("Plan id"))
            .computed("plan_title", Tr::tr("Plan"), "SELECT o.title FROM main.plans o WHERE o.id = t.plan_id").shown()
            .number("position", Tr::tr("Step"))
            .text("action", Tr::tr("Action")).shown()
            .text("kind", Tr::tr("Kind")).hidden("id")
            .text("name", Tr::tr("Name")).links("id", linkable()).shown()
            .text("status", Tr::tr("Status")).shown()
            .text("detail", Tr::tr("Detail")).shown()
            .text("before", Tr::tr("Before")).text("after", Tr::tr("After"))
            .time("updated_at", Tr::tr("When")).shown()
            .list()};
}

Stream startedJobs() {
    return {
        .name = "started_jobs", .kind = "started_job",
        .singular = Tr::tr("Job started here"), .plural = Tr::tr("Jobs started here"), .icon = "play-circle",
        .table = "main.started_jobs_rows", .fetcher = Fetcher::None,
        .columns = Columns().hidden("id").text("name", Tr::tr("Name")).links("target_id", linkable()).shown()
            .text("action", Tr::tr("Action")).shown().hidden("target_id")
            .text("outcome", Tr::tr("Outcome")).shown()
            .text("detail", Tr::tr("Detail")).shown()
            .time("started_at", Tr::tr("Started")).shown()
            .time("ended_at", Tr::tr("Ended"))
            .list()};
}

Stream outbox() {
    const auto ofEvent = [](const QString& column) { return "SELECT o." + column + " FROM main.events o WHERE o.id = t.id"; };
    return {
        .name = "outbox", .kind = "notification",
        .singular = Tr::tr("Notification"), .plural = Tr::tr("Notifications"), .icon = "bell",
        .table = "main.outbox_rows", .fetcher = Fetcher::None,
        .columns = Columns().hidden("id")
            .computed("name", Tr::tr("Message"), ofEvent("title")).links("item_id", linkable()).shown()
            .computed("type", Tr::tr("Type"), ofEvent("type"))
            .computed("item_id", "item_id", ofEvent("item_id")).internal()
            .computed("occurred_at", Tr::tr("When"), ofEvent("occurred_at"), Type::Time).shown()
            .text("target", Tr::tr("To")).shown()
            .text("state", Tr::tr("State")).shown()
            .number("attempts", Tr::tr("Tries")).shown()
            .time("next_try_at", Tr::tr("Next try"))
            .text("detail", Tr::tr("Detail")).shown()
            .list()};
}

} // namespace

QList<Stream> recordStreams() {
    return {activityEvents(), changes(), journal(), startedJobs(), outbox()};
}

} // namespace tw
