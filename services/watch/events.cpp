#include "services/watch/events.h"

#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "services/retiring/reclaiming.h"
#include "services/retiring/retirement.h"
#include "services/today/newfindings.h"

#include <QRegularExpression>
#include <QUuid>

namespace tw {
namespace {

/// Returns where the reader was, and moves it on.
qint64 advanceMark(Database& database, const QString& name, const QString& table) {
    const qint64 end = database.value("SELECT max(n) FROM " + table).toLongLong();
    const QVariant before = database.value("SELECT value FROM marks WHERE name = ?", {name});
    if (before != end) {
        database.run("REPLACE INTO marks VALUES (?, ?)", {name, end});
    }
    return before.isNull() ? end : before.toLongLong();
}

QList<Event> eventsWhere(Database& database, const QString& condition, const QVariant& argument) {
    QList<Event> events;
    database.each("SELECT * FROM events WHERE " + condition + " ORDER BY n", {argument}, [&](const Row& row) {
        events.append({row.text("id"), row.text("type"), row.text("title"), row.text("detail"), row.text("item_id"),
                       row.text("occurred_at"), row.text("cause")});
    });
    return events;
}

void collectChanges(Store& store) {
    Database& database = store.database();
    QHash<QString, AgendaRow> deletions;
    QList<Concern> concerns = openConcerns(database);
    concerns.removeIf([](const Concern& each) { return each.type != ConcernType::ContentDeleted; });
    for (const AgendaRow& row : rowsStillOpen(database, concerns)) {
        deletions[row.concern.id] = row;
    }
    database.each(
        R"(
        SELECT n, kind, id, name, change, seen_at FROM changes_rows WHERE n > ? AND (
            change = 'removed' AND kind IN ('workbook', 'datasource', 'flow', 'project') OR
            (change = 'added' OR field = 'last_published_at') AND kind IN ('workbook', 'datasource', 'flow')))",
        {advanceMark(database, "changes", "changes_rows")},
        [&](const QString& number, const QString& kind, const QString& id, const QString& name, const QString& change,
            const QString& seenAt) {
            const bool deleted = change == "removed";
            const Record item = findRecord(database, {findKind(kind), id});
            const QString where =
                item[field::projectPath].isEmpty()
                    ? QString()
                    : Tr::tr("In %1, owned by %2.").arg(item[field::projectPath], item[field::ownerName]);
            addEvent(
                store, "change " + number + id,
                {{},
                 deleted ? "deleted" : "published",
                 (deleted ? Tr::tr("%1 deleted: %2") : Tr::tr("%1 published: %2")).arg(lookOf(kind).singular, name),
                 deleted ? deletions.value(id).detail : where,
                 id,
                 seenAt,
                 deleted && deletions.value(id).severity == "high" ? "deleted " + id : QString()});
        });
}

template <typename Waiting>
QMap<QString, QStringList> namesDueByRound(const QList<Waiting>& all) {
    QMap<QString, QStringList> names;
    for (const Waiting& each : all) {
        if (each.state == Waiting::State::Due) {
            names["round " + each.roundId()] << each.start.name;
        }
    }
    return names;
}

void collectDueRounds(Store& store) {
    const QMap<QString, QStringList> workbooks = namesDueByRound(latestRetirements(store.database()));
    for (const auto& [round, names] : workbooks.asKeyValueRange()) {
        addEvent(
            store, round,
            {.type = "retirement_due",
             .title = Tr::tr("A retiring campaign is due: %Ln workbook(s)", nullptr, int(names.size())),
             .detail = Tr::tr("Nothing is archived until someone finishes the campaign. %1").arg(someOf(names, 20)),
             .occurredAt = isoNow(),
             .cause = round});
    }
    const QMap<QString, QStringList> users = namesDueByRound(latestReclaimings(store.database()));
    for (const auto& [round, names] : users.asKeyValueRange()) {
        addEvent(
            store, "licences " + round,
            {.type = "licences_due",
             .title = Tr::tr("A licence campaign is due: %Ln licence(s) can be reclaimed", nullptr, int(names.size())),
             .detail = Tr::tr("No licence is reclaimed until someone finishes the campaign. %1").arg(someOf(names, 20)),
             .occurredAt = isoNow(),
             .cause = "licences " + round});
    }
}

} // namespace

QString watchedSince(Store& store) {
    Database& database = store.database();
    database.run("INSERT OR IGNORE INTO marks VALUES ('watched_since', ?), ('changes', (SELECT coalesce(max(n), 0) "
                 "FROM changes_rows))",
                 {isoNow()});
    return database.value("SELECT value FROM marks WHERE name = 'watched_since'").toString();
}

void collectEvents(Store& store, bool waitsForNotes) {
    const QString since = watchedSince(store);
    collectChanges(store);
    collectDueRounds(store);
    const QString hourAgo =
        statusOf(store.database(), stream(Kind::Job)).onTableausClock(QDateTime::currentDateTimeUtc().addSecs(-3600));
    const Query failed{streams({Kind::Job, Kind::StartedJob}),
                       {{{field::status, field::outcome}, Filter::Test::OneOf, QStringList{"Failed", "failed"}},
                        {{field::endedAt}, Filter::Test::AtLeast, since}}};
    for (const Record& job : selectRecords(store.database(), failed)) {
        static const QRegularExpression refreshing("extract|refresh|flow|_run",
                                                   QRegularExpression::CaseInsensitiveOption);
        const bool waits = waitsForNotes && job.kind() == Kind::Job && job.value(field::notes).isNull() &&
                           job[field::endedAt] > hourAgo;
        if (!waits && (job[field::jobType] + job[field::action]).contains(refreshing)) {
            const QString notes = job[field::notes] + job[field::detail];
            addEvent(store, "job " + job.id(),
                     {{},
                      "refresh_failed",
                      Tr::tr("Refresh failed: %1").arg(job.name()),
                      notes,
                      job[field::targetId],
                      job[field::endedAt],
                      "failure " + (notes.isEmpty() ? job.name() : causeOf(notes))});
        }
    }
}

void collectConcerns(Store& store, const Policy& policy, bool allFindings) {
    const QString since = watchedSince(store);
    QList<AgendaRow> rows;
    for (const AgendaRow& row : agendaOf(store.database(), policy, since).rows) {
        // Each suspended refresh is told of when it happens, although Today shows those of one cause together.
        const bool isSeveral = row.concern.type == ConcernType::RefreshFailing && !row.alike.isEmpty();
        rows << (isSeveral ? rowsStillOpen(store.database(), QList{row.concern} + row.alike) : QList{row});
    }
    for (const AgendaRow& row : std::as_const(rows)) {
        const Concern& concern = row.concern;
        // A deletion is told as "deleted", and findings follow below.
        if (row.severity == "high" && concern.type != ConcernType::ContentDeleted &&
            concern.type != ConcernType::Finding) {
            // A suspended refresh joins the ticket of its failures.
            const QString failure = concern.facts["cause"].toString();
            addEvent(store, "concern " + concern.key,
                     {{},
                      typeName(concern.type),
                      row.title,
                      row.detail,
                      concern.id,
                      concern.firstSeenAt,
                      failure.isEmpty() ? typeName(concern.type) + ' ' + concern.id : "failure " + failure});
        }
    }
    for (const auto& [rule, names] : takeUntoldFindings(store, policy, since, allFindings)) {
        addEvent(store, "findings " + rule.id + isoNow() + names.join(' '),
                 {{},
                  "finding",
                  Tr::tr("%1: %Ln new finding(s)", nullptr, int(names.size())).arg(rule.title),
                  someOf(names, 20),
                  {},
                  isoNow(),
                  "rule " + rule.id});
    }
}

void addEvent(Store& store, const QString& key, Event event) {
    event.id = QUuid::createUuidV5(QUuid::fromString(store.database().value("SELECT id FROM site").toString()), key)
                   .toString(QUuid::WithoutBraces);
    store.database().run(
        "INSERT INTO events (id, type, title, detail, item_id, occurred_at, cause) SELECT ?1, ?2, ?3, ?4, "
        "?5, ?6, ?7 WHERE NOT EXISTS (SELECT 1 FROM events WHERE id = ?1)",
        {event.id, event.type, event.title, event.detail, event.itemId, event.occurredAt, orNull(event.cause)});
}

QList<Event> takeNewEvents(Store& store, const QString& reader) {
    return eventsWhere(store.database(), "n > ?", advanceMark(store.database(), "events for " + reader, "events"));
}

Event eventById(Database& database, const QString& id) {
    return eventsWhere(database, "id = ?", id).value(0);
}

} // namespace tw
