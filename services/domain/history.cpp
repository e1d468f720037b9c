#include "services/domain/descriptions.h"

// The streams in the record file. A sync cannot fetch them again.
// clang-format off
namespace tw {
namespace {

Kinds linkable() {
    return {Kind::Workbook, Kind::View, Kind::Datasource, Kind::Project, Kind::Flow, Kind::User, Kind::Group, Kind::GroupSet, Kind::CustomView,
            Kind::Subscription, Kind::ExtractRefreshTask, Kind::FlowTask, Kind::Schedule};
}

/// A value in the history, with the name of the item in place of an id.
QString readable(const QString& value) {
    return QString("coalesce(CASE WHEN t.field IN ('owner_id', 'user_id') THEN %1 "
                   "WHEN t.field IN ('project_id', 'parent_project_id') THEN %2 END, %3)")
        .arg(nameOf({Kind::User}, value), lookup(Kind::Project, value, "o.path"), value);
}

Stream activityEvents() {
    return {
        .kind = Kind::ActivityEvent, .singular = Tr::tr("Activity event"),
        .plural = Tr::tr("Activity events"), .icon = "lightning", .table = "main.activity_events_rows",
        .fetcher = Fetcher::Activity, .keepsHistory = false,
        .columns = Columns().hidden(field::id).text(field::name, Tr::tr("Event")).shown()
            .time(field::eventTime, Tr::tr("When")).shown()
            .reference("actor", Tr::tr("By"), {}, {Kind::User}).shown()
            .text(field::contentName, Tr::tr("Item")).shown()
            .text(field::payload, Tr::tr("Payload"))};
}

Stream changes() {
    return {
        .kind = Kind::Change, .singular = Tr::tr("Change"), .plural = Tr::tr("Changes"),
        .icon = "clock-history", .table = "main.changes_rows", .fetcher = Fetcher::None,
        .columns = Columns().text(field::kind, Tr::tr("Kind")).as(Look::Kind).shown().hidden(field::id)
            .text(field::name, Tr::tr("Name")).links("id", linkable()).shown()
            .text("change", Tr::tr("Change")).as(Look::State).shown()
            .text("field", Tr::tr("Field")).as(Look::ChangedField).shown()
            .hidden("before").hidden("after")
            .computed("before_text", Tr::tr("Before"), readable("t.\"before\"")).as(Look::ChangedValue).shown()
            .computed("after_text", Tr::tr("After"), readable("t.\"after\"")).as(Look::ChangedValue).shown()
            .computed(field::summary, Tr::tr("Summary"),
                "iif(t.field IS NULL, t.change || ' ' || replace(t.kind, '_', ' ') || ' ' || coalesce(t.name, ''), "
                "iif(t.kind = 'permission', t.name || ', ', '') || "
                      "replace(replace(t.field, '_id', ''), '_', ' ') || ': ' || coalesce(nullif(" + readable("t.\"before\"") + ", ''), 'none') || ' → ' || "
                "coalesce(nullif(" + readable("t.\"after\"") + ", ''), 'none'))").as(Look::ChangeSummary)
            .time(field::seenAt, Tr::tr("Detected")).shown()
            .reference("parent", Tr::tr("Belongs to"), {},
                       {Kind::Group, Kind::Datasource, Kind::Workbook, Kind::Flow, Kind::Project, Kind::View}).shown()
            .computed("change_id", Tr::tr("Change id"), "CAST(t.n AS TEXT)")
            .text(field::planId, Tr::tr("Plan id"))
            .computed("plan_title", Tr::tr("Made by the plan"), "SELECT o.title FROM main.plans o WHERE o.id = t.plan_id")
            .number("part_of", Tr::tr("Follows the change"))
            .computed("followers", Tr::tr("Related"), "nullif((SELECT count(*) FROM main.changes_rows o WHERE o.part_of = t.n), 0)", Type::Integer).shown()};
}

Stream journal() {
    return {
        .kind = Kind::Step, .singular = Tr::tr("Step"), .plural = Tr::tr("Plan history"),
        .icon = "journal-check", .table = "main.journal_rows", .fetcher = Fetcher::None,
        .columns = Columns().text(field::planId, Tr::tr("Plan id"))
            .computed("plan_title", Tr::tr("Plan"), "SELECT o.title FROM main.plans o WHERE o.id = t.plan_id").shown()
            .number("position", Tr::tr("Step"))
            .text(field::action, Tr::tr("Action")).as(Look::Word).shown()
            .text(field::kind, Tr::tr("Kind")).as(Look::Kind).hidden(field::id)
            .text(field::name, Tr::tr("Name")).links("id", linkable()).shown()
            .text(field::status, Tr::tr("Status")).as(Look::State).shown()
            .text(field::detail, Tr::tr("Detail")).shown()
            .text("before", Tr::tr("Before")).text("after", Tr::tr("After"))
            .time(field::updatedAt, Tr::tr("When")).shown()
            .computed("reason", Tr::tr("Reason"), "SELECT o.reason FROM main.plans o WHERE o.id = t.plan_id")
            .computed("author", Tr::tr("Author"), "SELECT o.author FROM main.plans o WHERE o.id = t.plan_id")};
}

Stream startedJobs() {
    return {
        .kind = Kind::StartedJob,
        .singular = Tr::tr("Job started by Tabwarden"), .plural = Tr::tr("Jobs started by Tabwarden"),
        .icon = "play-circle",
        .table = "main.started_jobs_rows", .fetcher = Fetcher::None,
        .columns = Columns().hidden(field::id).text(field::name, Tr::tr("Name")).links("target_id", linkable()).shown()
            .text(field::action, Tr::tr("Action")).as(Look::Word).shown().hidden(field::targetId)
            .text(field::outcome, Tr::tr("Outcome")).as(Look::State).shown()
            .text(field::detail, Tr::tr("Detail")).shown()
            .time(field::startedAt, Tr::tr("Started")).shown()
            .time(field::endedAt, Tr::tr("Ended"))};
}

Stream outbox() {
    const auto ofEvent = [](const QString& column) { return "SELECT o." + column + " FROM main.events o WHERE o.id = t.id"; };
    return {
        .kind = Kind::Notification,
        .singular = Tr::tr("Notification"), .plural = Tr::tr("Notifications"), .icon = "bell",
        .table = "main.outbox_rows", .fetcher = Fetcher::None,
        .columns = Columns().hidden(field::id)
            .computed(field::name, Tr::tr("Message"), ofEvent("title")).links("item_id", linkable()).shown()
            .computed(field::type, Tr::tr("Type"), ofEvent("type"))
            .computed("item_id", "item_id", ofEvent("item_id")).internal()
            .computed("occurred_at", Tr::tr("When"), ofEvent("occurred_at"), Type::Time).shown()
            .text("target", Tr::tr("To")).as(Look::Word).shown()
            .text(field::state, Tr::tr("State")).as(Look::State).shown()
            .number("attempts", Tr::tr("Attempts")).shown()
            .time("next_try_at", Tr::tr("Next attempt"))
            .text(field::detail, Tr::tr("Detail")).shown()};
}

Stream notices() {
    const QString person = "coalesce(" + nameOf({Kind::User}, "t.user_id") + ", t.email, 'nobody')";
    return {
        .kind = Kind::Notice, .singular = Tr::tr("Message to an owner"), .plural = Tr::tr("Messages to owners"),
        .icon = "envelope",
        .table = "main.notices_rows", .fetcher = Fetcher::None,
        .columns = Columns().text(field::kind, Tr::tr("Kind")).as(Look::Kind).hidden(field::id)
            .text(field::name, Tr::tr("Item")).links("id", linkable()).shown()
            .reference("user", Tr::tr("To"), {}, {Kind::User}).shown()
            .text(field::email, Tr::tr("Address"))
            .text("subject", Tr::tr("Subject")).shown()
            .text("deadline", Tr::tr("Deadline")).shown()
            .text(field::status, Tr::tr("Status")).as(Look::State).shown()
            .time(field::seenAt, Tr::tr("When")).shown()
            .text(field::detail, Tr::tr("Detail")).shown()
            .text("file", Tr::tr("Draft"))
            .computed(field::summary, Tr::tr("Summary"),
                      "'Message to ' || " + person + " || ', ' || t.status || ': ' || t.subject")
                .internal()};
}

} // namespace

QList<Stream> recordStreams() {
    return {activityEvents(), changes(), journal(), startedJobs(), outbox(), notices()};
}

} // namespace tw
