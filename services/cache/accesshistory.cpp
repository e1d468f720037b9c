#include "services/cache/accesshistory.h"

#include "services/cache/status.h"
#include "services/core/text.h"

namespace tw {

QStringList AccessHistory::columnsOf(Kind kind) {
    static const QHash<Kind, QStringList> columns{
        {Kind::User, {field::siteRole}},
        {Kind::Group, {field::name}},
        {Kind::GroupUser, {field::id}},
        {Kind::GroupSet, {field::name, field::groupIds}},
        {Kind::Project, {field::name, field::parentProjectId, field::ownerId, field::contentPermissions}},
        {Kind::Workbook, {field::projectId, field::ownerId, field::showTabs}},
        {Kind::View, {field::workbookId}},
        {Kind::Datasource, {field::projectId, field::ownerId}},
        {Kind::Flow, {field::projectId, field::ownerId}},
        {Kind::Permission, {field::allowed, field::denied}}};
    return columns.value(kind);
}

void AccessHistory::beforeAdding(const Record& record) {
    if (covers(record.stream())) {
        note(record.stream(), record.value(field::parentId), record.id(), {});
    }
}

void AccessHistory::beforeChanging(const RowKey& key) {
    if (covers(*key.stream)) {
        noteRows(*key.stream, "n = ?", key.number);
    }
}

void AccessHistory::beforeLearning(const Stream& stream, const QString& parentId) {
    if (covers(stream)) {
        note(stream, parentId, "", {});
    }
}

void AccessHistory::beforeForgetting(const Stream& stream, const QString& parentId) {
    if (covers(stream)) {
        noteRows(stream, "parent_id = ?", parentId);
        note(stream, parentId, "",
             m_database.value("SELECT '{}' FROM fetched WHERE stream = ? AND parent_id = ?", {stream.name, parentId}));
    }
}

bool AccessHistory::covers(const Stream& stream) {
    if (!m_hasBegun) {
        m_hasBegun = !accessHistoryStart(m_database).isEmpty();
    }
    return *m_hasBegun && !columnsOf(stream.kind).isEmpty();
}

void AccessHistory::noteRows(const Stream& stream, const QString& condition, const QVariant& argument) {
    QStringList members;
    for (const QString& key : columnsOf(stream.kind)) {
        members << QString(stream.column(key)->type == Type::List ? "'%1', json(%1)" : "'%1', %1").arg(key);
    }
    m_database.run(QString("INSERT INTO access_history (seen_at, kind, parent_id, id, was) "
                           "SELECT ?, ?, %1, id, json_object(%2) FROM %3 WHERE %4")
                       .arg(stream.isPerItem() ? "parent_id" : "NULL", members.join(", "), stream.table, condition),
                   {isoNow(), kindName(stream.kind), argument});
}

void AccessHistory::note(const Stream& stream, const QVariant& parentId, const QString& id, const QVariant& was) {
    m_database.run(
        "INSERT INTO access_history (seen_at, kind, parent_id, id, was) VALUES (?, ?, ?, coalesce(?, ''), ?)",
        {isoNow(), kindName(stream.kind), parentId, id, was});
}

QString accessHistoryStart(Database& database) {
    return database.value("SELECT since FROM access_history_start").toString();
}

void beginAccessHistory(Database& database) {
    const auto isSynced = [&database](Kind kind) { return statusOf(database, stream(kind)).hasBaseline; };
    if (accessHistoryStart(database).isEmpty() && isSynced(Kind::Permission) && isSynced(Kind::User)) {
        database.run("INSERT INTO access_history_start VALUES (?)", {isoNow()});
    }
}

qint64 accessHistoryMark(Database& database, const QString& time) {
    return database.value("SELECT n FROM access_history WHERE seen_at < ? ORDER BY n DESC LIMIT 1", {time})
        .toLongLong();
}

} // namespace tw
