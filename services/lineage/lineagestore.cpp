#include "services/lineage/lineagestore.h"

#include "services/cache/searchindex.h"
#include "services/core/embeddedsecrets.h"
#include "services/core/text.h"
#include "services/documents/formula.h"
#include "services/lineage/sqlnames.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QtEndian>

namespace tw {
namespace {

qint64 checksumOf(const QByteArray& json) {
    return qFromBigEndian<qint64>(QCryptographicHash::hash(json, QCryptographicHash::Md5).constData());
}

/// The other kinds are found as content.
bool isFoundByName(const QString& kind) {
    static const QStringList kinds{"field", "column", "table", "database", "custom_sql", "virtual_connection"};
    return kinds.contains(kind);
}

/// A missing part agrees with any.
bool agree(const QString& first, const QString& second) {
    return first.isEmpty() || second.isEmpty() || folded(first) == folded(second);
}

const QString writeNode = [] {
    const QStringList columns{
        "kind",        "type",      "name",        "luid", "parent",   "schema",      "connection_type",
        "host",        "data_type", "description", "text", "unparsed", "folded_name", "gist",
        "fingerprint", "scan",      "catalog"};
    return QString("INSERT INTO lineage_rows (n, id, %1) VALUES (?, ?%2) ON CONFLICT (n) DO UPDATE SET (%1) = "
                   "(excluded.%3), staged = NULL")
        .arg(columns.join(", "), QString(", ?").repeated(columns.size()), columns.join(", excluded."));
}();

const char* const deriveSourceEdges = R"(
    DELETE FROM lineage_links WHERE owner = -1 AND owner != 0;
    INSERT INTO lineage_links
    SELECT DISTINCT f.parent, c.parent, 1, -1
    FROM lineage_rows c CROSS JOIN lineage_links e ON e.source = c.n CROSS JOIN lineage_rows f ON f.n = e.target
    WHERE c.kind = 'column' AND f.kind = 'field' AND c.parent NOT NULL AND f.parent NOT NULL)";

const char* const deriveFlags = R"(
    WITH f AS MATERIALIZED (SELECT n, gist, folded_name AS name FROM lineage_rows WHERE gist NOT NULL),
         by_gist AS (SELECT gist, count(DISTINCT name) - 1 AS others FROM f GROUP BY 1),
         by_name AS (SELECT name, count(DISTINCT gist) - 1 AS others FROM f GROUP BY 1)
    UPDATE lineage_rows SET other_names = by_gist.others, other_formulas = by_name.others
    FROM f JOIN by_gist USING (gist) JOIN by_name USING (name)
    WHERE f.n = lineage_rows.n AND (other_names, other_formulas) IS NOT (by_gist.others, by_name.others))";

} // namespace

void LineageStore::put(const QJsonArray& nodes, bool staged) {
    QList<Reply> replies;
    for (QJsonObject object : objectsIn(nodes)) {
        // The reply itself is stored while it is staged, and its checksum tells whether the row is up to date.
        if (object.value("query").isString()) {
            object["query"] = withoutEmbeddedSecrets(object.value("query").toString());
        }
        if (LineageNode node = nodeFrom(object); !node.id.isEmpty() && !node.kind.isEmpty()) {
            replies.append({std::move(node), QJsonDocument(object).toJson(QJsonDocument::Compact)});
        }
    }
    putAll(replies, staged);
}

void LineageStore::put(const QList<LineageNode>& nodes) {
    QList<Reply> replies;
    for (const LineageNode& node : nodes) {
        // A shared node is written once, and an item's own are removed before they are put again.
        replies.append({node, node.id.toUtf8()});
    }
    putAll(replies, false);
    // Only some files say where a database is. If they name different hosts, its host is not known.
    for (const LineageNode& node : nodes) {
        if (node.kind == "database" && !node.connectionType.isEmpty()) {
            m_database.each(R"(
                UPDATE lineage_rows SET connection_type = min(coalesce(connection_type, ?2), ?2),
                    host = iif(connection_type IS NULL OR fold(host) = fold(?3), coalesce(host, ?3), NULL)
                WHERE id = ?1 RETURNING n, host)",
                            {node.id, node.connectionType, orNull(node.host)}, [&](qint64 number, const QString& host) {
                                m_toIndex[number] = {{node.name, host}, false};
                            });
        }
    }
    updateSearch();
}

void LineageStore::putAll(const QList<Reply>& replies, bool staged) {
    lookUp(replies);
    for (const auto& [node, json] : replies) {
        const qint64 fingerprint = checksumOf(json);
        const bool isSame = m_known.value(node.id).fingerprint == fingerprint;
        if (isSame || staged) {
            const qint64 number = numberOf(node.id);
            m_database.run("INSERT INTO lineage_rows (n, id, scan, staged) VALUES (?, ?, ?, ?) ON CONFLICT (n) DO "
                           "UPDATE SET scan = excluded.scan, staged = excluded.staged",
                           {number, node.id, m_scan, isSame ? QVariant() : QString::fromUtf8(json)});
            m_unwritten.remove(number);
        } else {
            write(node, fingerprint);
        }
    }
    for (const auto& [number, id] : m_unwritten.asKeyValueRange()) {
        m_database.run("INSERT INTO lineage_rows (n, id) VALUES (?, ?)", {number, id});
    }
    m_unwritten.clear();
    updateSearch();
}

void LineageStore::discardStaged() {
    m_database.run("UPDATE lineage_rows SET staged = NULL WHERE staged NOT NULL");
}

void LineageStore::publish() {
    for (bool more = true; more;) {
        QList<Reply> batch;
        for (const QString& text :
             m_database.texts("SELECT staged FROM lineage_rows WHERE staged NOT NULL LIMIT 2000")) {
            const QByteArray json = text.toUtf8();
            batch.append({nodeFrom(QJsonDocument::fromJson(json).object()), json});
        }
        putAll(batch, false);
        more = !batch.isEmpty();
    }
}

void LineageStore::removeUnseen(const QStringList& kinds, const std::optional<QStringList>& withinLuids) {
    const QString unseen = "SELECT n FROM lineage_rows WHERE scan != ?1 AND kind IN (SELECT value FROM json_each(?2)) "
                           "AND id NOT GLOB 'file:*'";
    if (!withinLuids) {
        remove(unseen, {m_scan, kinds});
        return;
    }
    // Content that the API does not list at all is more likely waiting to be indexed than empty.
    remove(unseen + R"( AND n IN (
        WITH RECURSIVE within (n) AS (
            SELECT n FROM lineage_rows WHERE luid IN (SELECT value FROM json_each(?3)) AND scan = ?1
            UNION SELECT r.n FROM lineage_rows r JOIN within ON r.parent = within.n)
        SELECT n FROM within))",
           {m_scan, kinds, *withinLuids});
}

void LineageStore::removeContent(const QStringList& luids) {
    remove("SELECT n FROM lineage_rows WHERE luid IN (SELECT value FROM json_each(?))", {luids});
}

void LineageStore::removeFileNodesOf(const QString& luid) {
    remove("SELECT n FROM lineage_rows WHERE id >= ?1 AND id < ?1 || '~' AND kind NOT NULL", {fileNodePrefix + luid});
}

void LineageStore::removeUnreadFileNodes() {
    for (const char* kind : {"column", "table", "database"}) {
        remove(R"(
            SELECT n FROM lineage_rows r WHERE id GLOB 'file:/*' AND kind = ?
                AND NOT EXISTS (SELECT 1 FROM lineage_links WHERE source = r.n AND owner != -1)
                AND NOT EXISTS (SELECT 1 FROM lineage_rows WHERE parent = r.n))",
               {kind});
    }
}

void LineageStore::setDescription(const QString& luid, const QString& description) {
    m_database.each("UPDATE lineage_rows SET description = ?2, fingerprint = 0 WHERE luid = ?1 AND description IS NOT "
                    "?2 RETURNING n, name",
                    {luid, orNull(description)},
                    [&](qint64 number, const QString& name) { m_toIndex[number] = {{name, description}, false}; });
    updateSearch();
}

void LineageStore::derive() {
    m_database.script(deriveSourceEdges);
    deriveMentions();
    m_database.script(deriveFlags);
    forgetUnusedLineageNames(m_database);
}

void LineageStore::lookUp(const QList<Reply>& replies) {
    QSet<QString> ids;
    for (const Reply& reply : replies) {
        ids << reply.node.id << reply.node.parentId;
        for (const LineageNode::Edge& edge : reply.node.edges) {
            ids << edge.source << edge.target;
        }
    }
    m_known.clear();
    m_database.each("SELECT id, n, fingerprint FROM lineage_rows WHERE id IN (SELECT value FROM json_each(?))",
                    {ids.values()}, [this](const QString& id, qint64 number, std::optional<qint64> fingerprint) {
                        m_known[id] = {number, fingerprint};
                    });
    m_lastNumber = m_database.value("SELECT seq FROM mirror.sqlite_sequence WHERE name = 'lineage_rows'").toLongLong();
}

qint64 LineageStore::numberOf(const QString& id) {
    qint64& number = m_known[id].number;
    if (number == 0) {
        number = ++m_lastNumber;
        m_unwritten[number] = id;
    }
    return number;
}

void LineageStore::write(const LineageNode& node, qint64 fingerprint) {
    const qint64 number = numberOf(node.id);
    const bool isNew = !std::exchange(m_known[node.id].fingerprint, fingerprint);
    const bool named = isFoundByName(node.kind);
    m_unwritten.remove(number);
    m_database.run(writeNode,
                   {number, node.id, node.kind, node.type, orNull(node.name), orNull(node.luid),
                    node.parentId.isEmpty() ? QVariant() : numberOf(node.parentId), orNull(node.schema),
                    orNull(node.connectionType), orNull(node.host), orNull(node.dataType), orNull(node.description),
                    orNull(node.text), node.unparsed, named ? orNull(folded(node.name)) : QVariant(),
                    node.kind == "field" && !node.text.isEmpty() ? gistOf(node.text) : QVariant(), fingerprint, m_scan,
                    orNull(node.catalog)});
    if (!isNew) {
        removeEdgesOf(number);
    }
    for (const LineageNode::Edge& edge : node.edges) {
        const bool isIncoming = edge.target == node.id;
        m_database.run("INSERT OR IGNORE INTO lineage_links VALUES (?, ?, ?, ?)",
                       {isIncoming ? number : numberOf(edge.target), numberOf(edge.source), int(edge.kind),
                        isIncoming ? 0 : number});
    }
    if (!named) {
        return;
    }
    const bool isPlainField = node.kind == "field" && node.description.isEmpty() && node.text.isEmpty();
    m_toIndex.try_emplace(
        number, isPlainField ? QStringList() : QStringList{node.name, node.description, node.text, node.host}, isNew);
    if (isPlainField && !node.name.isEmpty()) {
        m_namesToIndex << node.name;
    }
}

void LineageStore::removeEdgesOf(qint64 number) {
    m_database.run("DELETE FROM lineage_links WHERE target = ? AND owner = 0", {number});
    m_database.run("DELETE FROM lineage_links WHERE owner = ? AND owner != 0", {number});
}

void LineageStore::remove(const QString& tops, const QVariantList& arguments) {
    const QList<qint64> doomed = m_database.column<qint64>(
        "WITH RECURSIVE doomed (n) AS (" + tops +
            " UNION SELECT r.n FROM lineage_rows r JOIN doomed ON r.parent = doomed.n WHERE r.scan != " +
            QString::number(m_scan) + ") SELECT n FROM doomed",
        arguments);
    for (const qint64 number : doomed) {
        removeEdgesOf(number);
        m_toIndex[number] = {{}, false};
    }
    for (const qint64 number : doomed) {
        // The number stays taken while others refer to it, so that their edges hold if the node comes back.
        m_database.run("REPLACE INTO lineage_rows (n, id) SELECT n, id FROM lineage_rows WHERE n = ?", {number});
        m_database.run(R"(
            DELETE FROM lineage_rows WHERE n = ?1 AND NOT EXISTS (SELECT 1 FROM lineage_links WHERE source = ?1)
                AND NOT EXISTS (SELECT 1 FROM lineage_links WHERE target = ?1)
                AND NOT EXISTS (SELECT 1 FROM lineage_rows WHERE parent = ?1))",
                       {number});
    }
    updateSearch();
}

void LineageStore::deriveMentions() {
    struct NamedTable {
        qint64 number = 0;
        QString schema;
        QString database;
        /// The database that its connection opens, in which a name without one is looked for.
        QString opened;
    };
    const QString select =
        "SELECT t.n, %1, p.name FROM lineage_rows t LEFT JOIN lineage_rows p ON p.n = t.parent WHERE ";
    QMultiHash<QString, NamedTable> tables;
    m_database.each(select.arg("t.folded_name, t.schema, coalesce(t.catalog, p.name)") + "t.kind = 'table'", {},
                    [&](qint64 number, const QString& name, const QString& schema, const QString& database,
                        const QString& opened) { tables.insert(name, {number, schema, database, opened}); });
    // Also those that Tableau says it has parsed, since it may have taken an alias for the table.
    m_database.each(
        select.arg("t.text") + "t.kind = 'custom_sql'", {},
        [&](qint64 query, const QString& sql, const QString& connected) {
            for (const QStringList& parts : namesIn(sql)) {
                const QString schema = parts.value(parts.size() - 2);
                const QString database = parts.value(parts.size() - 3, connected);
                for (const auto& [table, itsSchema, itsDatabase, opened] : tables.values(parts.last())) {
                    // Some databases have no schemas, and put their own name in that place.
                    const bool namesItsDatabase =
                        parts.size() == 2 && !itsDatabase.isEmpty() && agree(schema, itsDatabase);
                    const bool inDatabase =
                        agree(database, itsDatabase) || (parts.size() < 3 && agree(database, opened));
                    if (namesItsDatabase || (agree(schema, itsSchema) && inDatabase)) {
                        m_database.run(
                            "INSERT INTO lineage_links SELECT ?1, ?2, ?3, -1 WHERE NOT EXISTS (SELECT 1 FROM "
                            "lineage_links WHERE target = ?1 AND source = ?2)",
                            {query, table, int(EdgeKind::Mention)});
                    }
                }
            }
        });
}

void LineageStore::updateSearch() {
    const Stream* lineage = &stream(Kind::LineageNode);
    for (const auto& [number, entry] : std::exchange(m_toIndex, {})) {
        indexRow(m_database, {lineage, number}, entry.first, entry.second);
    }
    for (const QString& name : std::exchange(m_namesToIndex, {})) {
        indexLineageName(m_database, name);
    }
}

} // namespace tw
