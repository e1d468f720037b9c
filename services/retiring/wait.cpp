#include "services/retiring/wait.h"

#include "services/core/text.h"

namespace tw {

QString Wait::roundId() const {
    return fingerprintOf({}, {startedAt.left(10), round.due.toString(Qt::ISODate), round.destination});
}

QList<Wait> allWaits(Database& database, Kind kind) {
    QList<Wait> all;
    const auto optionalNumber = [](const QVariant& value) {
        return value.isNull() ? std::nullopt : std::optional(value.toLongLong());
    };
    database.each("SELECT * FROM retirements WHERE kind = ? ORDER BY n", {kindName(kind)}, [&](const Row& row) {
        all.append({.number = row.number("n"),
                    .round = {row.text("archive_id"), QDate::fromString(row.text("due"), Qt::ISODate),
                              int(row.number("idle_days")), kind},
                    .startedAt = row.text("started_at"),
                    .start = {.id = row.text("id"),
                              .name = row.text("name"),
                              .version = row.text("version"),
                              .updatedAt = row.text("updated_at"),
                              .revision = row.number("revision"),
                              .viewCount = optionalNumber(row.value("view_count")),
                              .hits = optionalNumber(row.value("hits")),
                              .megabytes = optionalNumber(row.value("megabytes")),
                              .refreshTasks = optionalNumber(row.value("refresh_tasks")),
                              .wasNamed = row.value("was_named").toBool()},
                    .spared = row.text("spared")});
    });
    return all;
}

QStringList waitingAfter(Database& database, const QStringList& ids, qint64 number) {
    return database.texts("SELECT id FROM retirements WHERE n > ? AND id IN (SELECT value FROM json_each(?))",
                          {number, ids});
}

void beginWait(Store& store, const Round& round, const Baseline& item) {
    spare(store, item.id);
    store.database().run(R"(
        INSERT INTO retirements (kind, id, name, archive_id, started_at, due, idle_days, version, updated_at, revision,
            view_count, hits, megabytes, refresh_tasks, was_named)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                         {kindName(round.kind), item.id, item.name, round.destination, isoNow(),
                          round.due.toString(Qt::ISODate), round.idleDays, item.version, item.updatedAt, item.revision,
                          orNull(item.viewCount), orNull(item.hits), orNull(item.megabytes), orNull(item.refreshTasks),
                          item.wasNamed});
}

void spare(Store& store, const QString& id, const QString& state) {
    store.database().run("UPDATE retirements SET spared = ? WHERE id = ? AND spared IS NULL", {state, id});
}

} // namespace tw
