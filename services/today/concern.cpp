#include "services/today/concern.h"

#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUuid>

namespace tw {
namespace {

const QStringList concernTypeNames{
    "administrator_added",   "opened_widely", "content_deleted", "owner_unlicensed", "refresh_failing",
    "certification_removed", "finding",       "follow_up",       "changes"};

QList<Concern> concernsWhere(Database& database, const QString& condition, const QVariantList& arguments) {
    QList<Concern> concerns;
    database.each(
        "SELECT type, kind, id, name, facts, first_seen_at, key, hidden_until FROM concerns WHERE " + condition +
            " ORDER BY first_seen_at, name, key",
        arguments,
        [&](const QString& type, const QString& kind, const QString& id, const QString& name, const QString& facts,
            const QString& firstSeenAt, const QString& key, const QString& hiddenUntil) {
            if (concernTypeNames.contains(type)) {
                concerns.append({ConcernType(concernTypeNames.indexOf(type)), kind, id, name,
                                 QJsonDocument::fromJson(facts.toUtf8()).object(), firstSeenAt, key, hiddenUntil});
            }
        });
    return concerns;
}

/// It starts with a letter, so that it is never taken for the number of a change.
QString newConcernKey() {
    return 'k' + QUuid::createUuid().toString(QUuid::Id128).right(10);
}

} // namespace

QString typeName(ConcernType type) {
    return concernTypeNames[int(type)];
}

QList<qint64> Concern::changes() const {
    QList<qint64> numbers;
    for (const QJsonValue each : facts["changes"].toArray()) {
        numbers << each.toInteger();
    }
    return numbers;
}

void Concern::setChanges(const QList<qint64>& numbers) {
    QJsonArray list;
    std::ranges::copy(numbers, std::back_inserter(list));
    facts["changes"] = list;
}

QList<Concern> openConcerns(Database& database) {
    return concernsWhere(database,
                         "key IN (SELECT key FROM concerns INDEXED BY concerns_in_sight WHERE hidden_until IS NOT "
                         "'never' AND type != 'changes')",
                         {});
}

QList<Concern> dismissedConcerns(Database& database, const QList<ConcernType>& types) {
    QStringList names;
    std::ranges::transform(types, std::back_inserter(names), typeName);
    return concernsWhere(database, "hidden_until = 'never' AND type IN (SELECT value FROM json_each(?))", {names});
}

QList<Concern> concernsAbout(Database& database, ConcernType type, const QString& id) {
    return concernsWhere(database, "id = ? AND type = ?", {id, typeName(type)});
}

std::optional<Concern> concernWithKey(Database& database, const QString& key) {
    const QList<Concern> found = concernsWhere(database, "key = ?", {key});
    return found.isEmpty() ? std::nullopt : std::optional(found.first());
}

void raiseConcern(Store& store, const Concern& concern) {
    Database& database = store.database();
    database.run(
        "DELETE FROM concerns WHERE id = ? AND type = ? AND facts ->> 'leftover' IS ? AND facts ->> 'occasion' IS ?",
        {concern.id, typeName(concern.type), concern.facts.contains("leftover") ? int(concern.leftover()) : QVariant(),
         orNull(concern.facts["occasion"].toString())});
    database.run("INSERT INTO concerns VALUES (?, ?, ?, ?, ?, ?, ?, NULL)",
                 {concern.key.isEmpty() ? newConcernKey() : concern.key, typeName(concern.type), concern.kind,
                  concern.id, concern.name,
                  QString::fromUtf8(QJsonDocument(concern.facts).toJson(QJsonDocument::Compact)),
                  concern.firstSeenAt.isEmpty() ? isoNow() : concern.firstSeenAt});
}

void leaveFollowUp(Store& store, Leftover leftover, const ItemRef& item, const QString& name, QJsonObject facts) {
    facts["leftover"] = int(leftover);
    raiseConcern(store, {ConcernType::FollowUp, kindName(item.kind()), item.id, name, facts});
}

void removeConcern(Store& store, const QString& key) {
    store.database().run("DELETE FROM concerns WHERE key = ?", {key});
}

void countOtherChanges(Store& store, qint64 count) {
    // One row for each hour, so that a year of them is quickly added up and --since can leave some out.
    const QString now = isoNow();
    const QString hour = now.left(13);
    Database& database = store.database();
    const QVariant key =
        database.value("SELECT key FROM concerns WHERE id = ? AND type = 'changes' AND hidden_until IS NULL", {hour});
    if (key.isNull()) {
        database.run("INSERT INTO concerns VALUES (?1, 'changes', 'site', ?2, NULL, json_object('count', ?3, "
                     "'last_at', ?4), ?4, NULL)",
                     {newConcernKey(), hour, count, now});
    } else {
        database.run(
            "UPDATE concerns SET facts = json_object('count', (facts ->> 'count') + ?, 'last_at', ?) WHERE key = ?",
            {count, now, key});
    }
}

QVariant markOf(Database& database, const QString& name) {
    return database.value("SELECT value FROM marks WHERE name = ?", {name});
}

void setMark(Store& store, const QString& name, const QVariant& value) {
    store.database().run("REPLACE INTO marks VALUES (?, ?)", {name, value});
}

} // namespace tw
