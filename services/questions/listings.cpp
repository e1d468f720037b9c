#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/questions/question.h"

namespace tw {
namespace {

Report withBrief(Report report, const QStringList& brief) {
    report.brief = brief;
    return report;
}

Question listQuestion() {
    Question list{.command = "list", .help = Tr::tr("List one kind of data from the cache")};
    const auto name =
        list.text({.name = "STREAM", .help = Tr::tr("Such as workbooks, views or users"), .initial = "workbooks"});
    list.answer = [=](const Inquiry& in) {
        Report report =
            listing(in.database, {.streams = {&streamNamed(in[name], syncedStreams())}, .sort = field::name});
        report.brief << field::id;
        return report;
    };
    return list;
}

Question searchQuestion() {
    Question search{.command = "search", .help = Tr::tr("Find text in names, descriptions and tags")};
    const auto text = search.text({.name = "TEXT", .help = Tr::tr("Literal text, in any letter case")});
    search.answer = [=](const Inquiry& in) {
        return withBrief(listing(in.database, searchEverything(in[text]), {"kind", "id", "name", "path"}),
                         {"name", "kind", "path", "id"});
    };
    return search;
}

Question sqlQuestion() {
    Question sql{.command = "sql", .help = Tr::tr("Run a read-only SQL query; each kind of data is a view")};
    const auto query = sql.text(
        {.name = "QUERY", .help = Tr::tr("One SELECT statement"), .initial = "SELECT kind, id, name FROM workbooks"});
    sql.answer = [=](const Inquiry& in) { return queryResult(in.database, in[query], maxSqlRows); };
    return sql;
}

Question changesQuestion() {
    Question changes{.command = "changes",
                     .help = Tr::tr("What was added, changed or removed, as seen by syncs and plans")};
    const auto since = changes.time({.name = "--since", .help = Tr::tr("ISO 8601, or an age such as 12h or 7d")});
    changes.answer = [=](const Inquiry& in) {
        Query query = queryOf(Kind::Change);
        if (in.inputs.has(since)) {
            query.filters.append({{field::seenAt}, Filter::Test::AtLeast, timeFrom(in[since], since)});
        }
        return withBrief(listing(in.database, query,
                                 {"kind", "id", "name", "change", "field", "before", "after", "seen_at", "parent_id",
                                  "parent_name", "before_text", "after_text", "change_id", "plan_id", "part_of"}),
                         {"seen_at", "kind", "name", "parent_name", "change", "field", "before_text", "after_text"});
    };
    return changes;
}

/// With no keys, it has all the stream's columns.
Question logQuestion(const QString& command, const QString& help, Kind kind, const QStringList& brief,
                     const QStringList& keys = {}) {
    return {.command = command, .help = help, .answer = [=](const Inquiry& in) {
                return withBrief(listing(in.database, queryOf(kind), keys), brief);
            }};
}

Report syncStatus(const Inquiry& in) {
    Report report{statusTable(allStatuses(in.database))};
    report.summary =
        report.table.rows.isEmpty() ? Tr::tr("Nothing has been synced yet. Run `tabwarden-cli sync`.") : QString();
    report.mayLackRows = report.table.rows.isEmpty();
    return report;
}

} // namespace

void askAboutListings(QList<Question>& all) {
    all << Question{.command = "status",
                    .help = Tr::tr("How old and how complete each kind of data in the cache is"),
                    .answer = syncStatus}
        << listQuestion() << searchQuestion() << sqlQuestion() << changesQuestion()
        << logQuestion("journal", Tr::tr("The plan history: the steps of every plan that was started"), Kind::Step,
                       {"name", "status", "plan_id", "detail", "updated_at", "author", "reason"},
                       {"plan_id", "action", "kind", "id", "status", "detail", "name", "position", "updated_at",
                        "reason", "author"})
        << logQuestion("notices", Tr::tr("The messages that were sent: to whom, about what, and when"), Kind::Notice,
                       {"seen_at", "user_name", "status", "subject", "name"})
        << logQuestion("webhook list", Tr::tr("The site's webhooks"), Kind::Webhook,
                       {"id", "name", "event", "destination", "is_enabled"})
        << logQuestion("notify list", Tr::tr("The notifications in the outbox"), Kind::Notification,
                       {"occurred_at", "target", "state", "attempts", "name", "detail"})
        << logQuestion("job list", Tr::tr("The jobs that Tabwarden started"), Kind::StartedJob,
                       {"started_at", "id", "action", "name", "outcome", "detail"});
}

} // namespace tw
