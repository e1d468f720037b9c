#include "services/cache/store.h"

#include "services/cache/searchindex.h"
#include "services/cache/sitechange.h"
#include "services/cache/status.h"
#include "services/core/text.h"

namespace tw {
namespace {

constexpr qsizetype rowsPerLookUp = 250;

struct Statements {
    QList<qsizetype> stored;
    /// The places among those of the columns that access depends on.
    QList<qsizetype> ofAccess;
    QString select;
    QString insert;
    QString update;
};

Statements statementsFor(const Stream& stream) {
    Statements statements;
    QStringList names;
    for (qsizetype index = 0; index < stream.columns.size(); ++index) {
        if (stream.columns[index].isStored()) {
            if (AccessHistory::columnsOf(stream.kind).contains(stream.columns[index].key)) {
                statements.ofAccess << statements.stored.size();
            }
            statements.stored << index;
            names << '"' + stream.columns[index].key + '"';
        }
    }
    const QString list = names.join(", ");
    const QString marks = QStringList(names.size(), "?").join(", ");
    statements.select = QString("SELECT %1, n, id FROM %2 WHERE ").arg(list, stream.table);
    statements.insert = QString("INSERT INTO %1 (%2) VALUES (%3)").arg(stream.table, list, marks);
    statements.update = QString("UPDATE %1 SET (%2) = (%3) WHERE n = ?").arg(stream.table, list, marks);
    return statements;
}

const Statements& statementsOf(const Stream& stream) {
    static const QHash<const Stream*, Statements> all = [] {
        QHash<const Stream*, Statements> made;
        for (const Stream& each : allStreams()) {
            made[&each] = statementsFor(each);
        }
        return made;
    }();
    return *all.constFind(&stream);
}

QStringList searchedParts(const Record& record) {
    QStringList parts;
    for (qsizetype at = 0; at < record.values().size(); ++at) {
        if (record.stream().columns[at].searched) {
            parts << record.values()[at].toStringList();
        }
    }
    return parts;
}

/// What Tableau deletes along with an item.
struct Dependent {
    Kind of;
    Kind kind;
    const char* column;
};
constexpr Dependent dependents[] = {
    {Kind::Project, Kind::Project, "parent_project_id"},
    {Kind::Project, Kind::Workbook, "project_id"},
    {Kind::Project, Kind::Datasource, "project_id"},
    {Kind::Project, Kind::Flow, "project_id"},
    {Kind::Workbook, Kind::View, "workbook_id"},
    {Kind::Workbook, Kind::CustomView, "workbook_id"},
    {Kind::Workbook, Kind::ExtractRefreshTask, "workbook_id"},
    {Kind::Workbook, Kind::Subscription, "content_id"},
    {Kind::View, Kind::Subscription, "content_id"},
    {Kind::Datasource, Kind::ExtractRefreshTask, "datasource_id"},
    {Kind::Flow, Kind::FlowTask, "flow_id"},
    {Kind::Project, Kind::VirtualConnection, "project_id"},
    {Kind::View, Kind::DataAlert, "view_id"},
    {Kind::Datasource, Kind::Label, "item_id"},
    {Kind::Flow, Kind::Label, "item_id"},
};

/// A project whose parent is unknown counts as top-level; one in a cycle, which no true listing has, keeps its name.
const char* const updatePaths = R"(
    WITH RECURSIVE paths (id, path) AS (
        SELECT id, name FROM projects_rows
        WHERE parent_project_id IS NULL OR parent_project_id NOT IN (SELECT id FROM projects_rows)
        UNION ALL
        SELECT p.id, paths.path || '/' || p.name FROM projects_rows p JOIN paths ON p.parent_project_id = paths.id)
    UPDATE projects_rows SET path = paths.path FROM paths
    WHERE paths.id = projects_rows.id AND projects_rows.path IS NOT paths.path;
    UPDATE projects_rows SET path = name WHERE path IS NULL)";

/// Long enough for a slow sync that began before the write to end.
qint64 doubtedSince() {
    return QDateTime::currentDateTimeUtc().addSecs(-600).toMSecsSinceEpoch();
}

/// Replies spell "nothing" as an empty or an absent attribute, and list tags in any order.
bool meansTheSame(const QVariant& first, const QVariant& second) {
    if (first.typeId() == QMetaType::QStringList && second.typeId() == QMetaType::QStringList) {
        return std::ranges::is_permutation(first.toStringList(), second.toStringList());
    }
    return plainText(first) == plainText(second);
}

bool differs(const Column& column, const QVariant& first, const QVariant& second) {
    return column.isStored() && !column.quiet && !(column.sticky && (first.isNull() || second.isNull())) &&
           !meansTheSame(first, second);
}

} // namespace

QStringList laggingIds(Database& database) {
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    return database.texts("SELECT id FROM recent_writes WHERE written_at_ms BETWEEN ? AND ?",
                          {now - listLagMilliseconds, now});
}

bool wasWrittenLately(Database& database, const QString& id) {
    return database.value("SELECT written_at_ms FROM recent_writes WHERE id = ?", {id}).toLongLong() > doubtedSince();
}

bool supersedes(const Record& listed, const Record& written) {
    if (listed.isNull() || written.isNull()) {
        return listed.isNull() == written.isNull();
    }
    if (listed[field::updatedAt] > written[field::updatedAt]) {
        return true;
    }
    const QList<Column>& columns = listed.stream().columns;
    for (qsizetype index = 0; index < columns.size(); ++index) {
        if (differs(columns[index], listed.values()[index], written.values()[index])) {
            return false;
        }
    }
    return true;
}

qint64 Store::put(const Record& record, Shape shape) {
    const Stream& stream = record.stream();
    StoredRow row = (stream.isPerItem()
                         ? rowsWhere(stream, "id = ? AND parent_id = ?", {record.id(), record.value(field::parentId)})
                         : rowsWhere(stream, "id = ?", {record.id()}))
                        .value(record.id());
    store(record, row, shape, keepsHistory(stream));
    return row.number;
}

Store::Listed Store::putListed(const QList<Record>& records, Shape shape) {
    if (records.isEmpty()) {
        return {};
    }
    const Stream& stream = records.first().stream();
    QHash<QString, StoredRow> rows;
    const QStringList recentList =
        m_database.texts("SELECT id FROM recent_writes WHERE written_at_ms > ?", {doubtedSince()});
    const QSet<QString> recent(recentList.begin(), recentList.end());
    Listed listed;
    for (qsizetype index = 0; index < records.size(); ++index) {
        if (index % rowsPerLookUp == 0) {
            rows =
                rowsWhere(stream, "id IN (SELECT value FROM json_each(?))", {idsOf(records.mid(index, rowsPerLookUp))});
        }
        const Record& record = records[index];
        if (recent.contains(record.id()) && !supersedes(record, findRecord(m_database, record.ref()))) {
            listed.doubted << record.id();
        } else {
            StoredRow& row = rows[record.id()];
            store(record, row, shape, keepsHistory(stream));
            listed.rows << row.number;
        }
    }
    return listed;
}

void Store::remove(const ItemRef& item) {
    const RowKey key = keyOf(m_database, item);
    if (key.stream == nullptr) {
        return;
    }
    removeRow(key, keepsHistory(*item.stream));
    for (const Stream& child : allStreams()) {
        if (child.isPerItem() && child.needs.contains(item.kind())) {
            forgetChildren(child, item.id);
        }
    }
    if (stream(Kind::Usage).needs.contains(item.kind())) {
        remove({Kind::Usage, item.id});
    }
}

void Store::putOrRemove(const ItemRef& item, const Record& record) {
    if (record.isNull()) {
        remove(item);
    } else {
        put(record);
    }
}

void Store::putWritten(const Record& record) {
    put(record);
    noteWrite(record.id());
}

void Store::removeWritten(const ItemRef& item) {
    remove(item);
    noteWrite(item.id);
    for (const Dependent& dependent : dependents) {
        if (item.kind() == dependent.of) {
            const Stream& inside = stream(dependent.kind);
            for (const QString& id : m_database.texts(
                     "SELECT id FROM " + inside.table + " WHERE " + dependent.column + " = ?", {item.id})) {
                removeWritten({&inside, id});
            }
        }
    }
}

void Store::putChildren(const Stream& stream, const QString& parentId, const QString& stamp,
                        const QList<Record>& records, bool whole) {
    const bool known =
        !m_database.value("SELECT 1 FROM fetched WHERE stream = ? AND parent_id = ?", {stream.name, parentId}).isNull();
    QHash<QString, StoredRow> rows = rowsWhere(stream, "parent_id = ?", {parentId});
    QSet<qint64> gone;
    for (const StoredRow& row : std::as_const(rows)) {
        gone << row.number;
    }
    for (Record record : records) {
        record.set(field::parentId, parentId);
        StoredRow& row = rows[record.id()];
        store(record, row, Shape::Whole, known);
        gone.remove(row.number);
    }
    if (whole) {
        for (const qint64 number : gone) {
            removeRow({&stream, number}, known);
        }
        if (!known) {
            m_access.beforeLearning(stream, parentId);
            // A list that is known to be empty differs from one that is unknown.
            m_database.noteChanged(stream.tableName());
        }
        m_database.run("REPLACE INTO fetched VALUES (?, ?, ?, ?)", {stream.name, parentId, stamp, isoNow()});
    }
}

void Store::forgetChildren(const Stream& stream, const QString& parentId) {
    m_access.beforeForgetting(stream, parentId);
    if (stream.searchSlot > 0) {
        for (const qint64 number :
             m_database.column<qint64>("SELECT n FROM " + stream.table + " WHERE parent_id = ?", {parentId})) {
            indexRow(m_database, {&stream, number}, {}, false);
        }
    }
    m_database.run("DELETE FROM " + stream.table + " WHERE parent_id = ?", {parentId});
    m_database.run("DELETE FROM fetched WHERE stream = ? AND parent_id = ?", {stream.name, parentId});
    m_database.noteChanged(stream.tableName());
}

void Store::removeChild(const ItemRef& child) {
    if (const RowKey key = keyOf(m_database, child); key.stream != nullptr) {
        removeRow(key, true);
    }
}

QSet<QString> Store::finish() {
    QSet<QString> changed = m_database.takeTablesChanged();
    if (changed.contains(stream(Kind::Project).tableName())) {
        m_database.script(updatePaths);
    }
    // Each row of these is about one stream, and whoever reads or changes one notes that stream.
    changed -= {"stream_states", "revisions"};
    for (const Stream* each : syncedStreams()) {
        if (each->fetcher != Fetcher::Alias && changed.contains(each->tableName())) {
            m_database.run("REPLACE INTO revisions VALUES (?, random())", {each->name});
        }
    }
    return changed;
}

QHash<QString, Store::StoredRow> Store::rowsWhere(const Stream& stream, const QString& condition,
                                                  const QVariantList& arguments) {
    const Statements& statements = statementsOf(stream);
    const int width = int(statements.stored.size());
    QHash<QString, StoredRow> rows;
    m_database.each(statements.select + condition, arguments, [&](const Row& row) {
        StoredRow& stored = rows[row.as<QString>(width + 1)] = {row.as<qint64>(width)};
        for (int position = 0; position < width; ++position) {
            stored.values << row.at(position, stream.columns[statements.stored[position]].type);
        }
    });
    return rows;
}

void Store::store(const Record& record, StoredRow& row, Shape shape, bool withHistory) {
    const Stream& stream = record.stream();
    const Statements& statements = statementsOf(stream);
    const QVariantList old = row.values;
    const bool isNew = old.isEmpty();
    Record merged = record;
    QVariantList values;
    for (qsizetype position = 0; position < statements.stored.size(); ++position) {
        const qsizetype at = statements.stored[position];
        if (!isNew && shape == Shape::Narrow && stream.columns[at].sticky && record.values()[at].isNull()) {
            merged.set(at, old[position]);
        }
        values << merged.values()[at];
    }
    if (values == old) {
        return;
    }
    if (isNew) {
        m_access.beforeAdding(record);
        row.number = m_database.insert(statements.insert, values);
    } else {
        if (std::ranges::any_of(statements.ofAccess, [&](qsizetype at) { return old[at] != values[at]; })) {
            m_access.beforeChanging({&stream, row.number});
        }
        m_database.run(statements.update, values + QVariantList{row.number});
    }
    row.values = values;
    const RowKey key{&stream, row.number};
    indexRow(m_database, key, searchedParts(merged), isNew);

    if (!isNew && stream.kind == Kind::Workbook) {
        // Views follow their workbook, though Tableau does not mark them as updated.
        m_database.run("UPDATE views_rows SET project_id = ?1, owner_id = ?2 WHERE workbook_id = ?3 AND "
                       "(project_id, owner_id) IS NOT (?1, ?2)",
                       {merged.value(field::projectId), merged.value(field::ownerId), merged.id()});
    }
    if (withHistory && isNew) {
        const Record added = recordAt(m_database, key);
        logChange(m_database, added, SiteChange::Type::Added, {}, {}, added.value(field::summary));
    } else if (withHistory) {
        for (qsizetype position = 0; position < values.size(); ++position) {
            const Column& column = stream.columns[statements.stored[position]];
            if (differs(column, old[position], values[position])) {
                logChange(m_database, recordAt(m_database, key), SiteChange::Type::Changed, column.key, old[position],
                          values[position]);
            }
        }
    }
}

void Store::removeRow(const RowKey& key, bool withHistory) {
    if (withHistory) {
        const Record removed = recordAt(m_database, key);
        logChange(m_database, removed, SiteChange::Type::Removed, {}, removed.value(field::summary));
    }
    m_access.beforeChanging(key);
    m_database.run("DELETE FROM " + key.stream->table + " WHERE n = ?", {key.number});
    indexRow(m_database, key, {}, false);
}

void Store::noteWrite(const QString& id) {
    m_database.run("DELETE FROM recent_writes WHERE written_at_ms < ?", {doubtedSince()});
    m_database.run("REPLACE INTO recent_writes VALUES (?, ?)", {id, QDateTime::currentMSecsSinceEpoch()});
}

bool Store::keepsHistory(const Stream& stream) {
    if (!m_history.contains(&stream)) {
        m_history[&stream] = stream.keepsHistory && statusOf(m_database, stream).hasBaseline;
    }
    return m_history[&stream];
}

} // namespace tw
