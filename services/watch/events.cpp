#include "services/watch/events.h"

#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "services/retiring/retirement.h"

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
                 where,
                 id,
                 seenAt});
        });
}

void collectDueRounds(Store& store) {
    QMap<QString, QStringList> namesByRound;
    for (const Retirement& each : latestRetirements(store.database())) {
        if (each.state == Retirement::State::Due) {
            namesByRound["round " + each.roundId()] << each.start.name;
        }
    }
    for (const auto& [round, names] : namesByRound.asKeyValueRange()) {
        addEvent(
            store, round,
            {.type = "retirement_due",
             .title = Tr::tr("A retirement campaign is due: %Ln workbook(s)", nullptr, int(names.size())),
             .detail = Tr::tr("Nothing is archived until someone finishes the campaign. %1").arg(someOf(names, 20)),
             .occurredAt = isoNow(),
             .cause = round});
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

void collectFindings(Store& store, const QList<AuditResult>& results) {
    Database& database = store.database();
    for (const AuditResult& result : results) {
        const QString& rule = result.rule.id;
        const QStringList list = database.texts("SELECT id FROM known_findings WHERE rule = ?", {rule});
        const QSet<QString> known(list.begin(), list.end());
        QStringList ids{""};
        QStringList names;
        for (const Finding& finding : result.findings) {
            ids << finding.item.id;
            if (!known.contains(finding.item.id)) {
                names << finding.name;
            }
        }
        if (!known.isEmpty() && !names.isEmpty()) {
            addEvent(store, "findings " + rule + isoNow() + names.join(' '),
                     {{},
                      "finding",
                      Tr::tr("%1: %Ln new finding(s)", nullptr, int(names.size())).arg(result.rule.title),
                      someOf(names, 20),
                      {},
                      isoNow(),
                      "rule " + rule});
        }
        // A finding that is absent from an incomplete run may still hold.
        if (!result.isIncomplete()) {
            database.run("DELETE FROM known_findings WHERE rule = ?", {rule});
        }
        if (!known.isEmpty() || result.caveat.isEmpty()) {
            database.run("INSERT OR IGNORE INTO known_findings SELECT ?, value FROM json_each(?)", {rule, ids});
        }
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
