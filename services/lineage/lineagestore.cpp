#include "services/lineage/lineagestore.h"

#include "services/cache/searchindex.h"
#include "services/core/text.h"
#include "services/lineage/formula.h"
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

const char* const deriveSourceEdges = R"(
    DELETE FROM lineage_edges WHERE owner = -1 AND owner != 0;
    INSERT INTO lineage_edges
    SELECT DISTINCT f.parent, c.parent, 1, -1
    FROM lineage_rows c CROSS JOIN lineage_edges e ON e.source = c.n CROSS JOIN lineage_rows f ON f.n = e.target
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
    for (const QJsonObject& object : objectsIn(nodes)) {
        const LineageNode node = nodeFrom(object);
        if (node.id.isEmpty() || node.kind.isEmpty()) {
            continue;
        }
        const QByteArray json = QJsonDocument(object).toJson(QJsonDocument::Compact);
        const qint64 fingerprint = checksumOf(json);
        const qint64 number = numberOf(node.id);
        const QVariant known = m_database.value("SELECT fingerprint FROM lineage_rows WHERE n = ?", {number});
        if (known == fingerprint || staged) {
            m_database.run("UPDATE lineage_rows SET scan = ?, staged = ? WHERE n = ?",
                           {m_scan, known == fingerprint ? QVariant() : QString::fromUtf8(json), number});
        } else {
            write(number, node, fingerprint, known.isNull());
        }
    }
    updateSearch();
}

void LineageStore::discardStaged() {
    m_database.run("UPDATE lineage_rows SET staged = NULL WHERE staged NOT NULL");
}

void LineageStore::publish() {
    for (bool more = true; more; updateSearch()) {
        QList<std::tuple<qint64, QByteArray, bool>> batch;
        m_database.each(
            "SELECT n, staged, kind IS NULL FROM lineage_rows WHERE staged NOT NULL LIMIT 2000", {},
            [&](const Row& row) { batch.emplace_back(row.number(0), row.text(1).toUtf8(), row.number(2) != 0); });
        for (const auto& [number, json, isNew] : batch) {
            write(number, nodeFrom(QJsonDocument::fromJson(json).object()), checksumOf(json), isNew);
        }
        more = !batch.isEmpty();
    }
}

void LineageStore::removeUnseen(const QStringList& kinds, const std::optional<QStringList>& withinLuids) {
    const QString unseen = "SELECT n FROM lineage_rows WHERE scan != ?1 AND kind IN (SELECT value FROM json_each(?2))";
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

void LineageStore::derive() {
    m_database.script(deriveSourceEdges);
    deriveMentions();
    m_database.script(deriveFlags);
    m_store.touch("lineage");
}

qint64 LineageStore::numberOf(const QString& id) {
    if (m_numbers.size() > 20'000) {
        m_numbers.clear();
    }
    qint64& number = m_numbers[id];
    if (number == 0) {
        number = m_database.value("SELECT n FROM lineage_rows WHERE id = ?", {id}).toLongLong();
    }
    if (number == 0) {
        m_database.run("INSERT INTO lineage_rows (id) VALUES (?)", {id});
        number = m_database.lastInsertedRow();
    }
    return number;
}

void LineageStore::write(qint64 number, const LineageNode& node, qint64 fingerprint, bool isNew) {
    const bool named = isFoundByName(node.kind);
    m_database.run(R"(
        UPDATE lineage_rows SET kind = ?, type = ?, name = ?, luid = ?, parent = ?, schema = ?, connection_type = ?,
            host = ?, data_type = ?, description = ?, text = ?, unparsed = ?, folded_name = ?, gist = ?,
            fingerprint = ?, scan = ?, catalog = ?, staged = NULL
        WHERE n = ?)",
                   {node.kind, node.type, orNull(node.name), orNull(node.luid),
                    node.parentId.isEmpty() ? QVariant() : numberOf(node.parentId), orNull(node.schema),
                    orNull(node.connectionType), orNull(node.host), orNull(node.dataType), orNull(node.description),
                    orNull(node.text), node.unparsed, named ? orNull(folded(node.name)) : QVariant(),
                    node.kind == "field" && !node.text.isEmpty() ? gistOf(node.text) : QVariant(), fingerprint, m_scan,
                    orNull(node.catalog), number});
    if (!isNew) {
        removeEdgesOf(number);
    }
    for (const LineageNode::Edge& edge : node.edges) {
        const bool isIncoming = edge.target == node.id;
        m_database.run("INSERT OR IGNORE INTO lineage_edges VALUES (?, ?, ?, ?)",
                       {isIncoming ? number : numberOf(edge.target), numberOf(edge.source), int(edge.kind),
                        isIncoming ? 0 : number});
    }
    if (named) {
        m_toIndex.try_emplace(number, QStringList{node.name, node.description, node.text, node.host}, isNew);
    }
}

void LineageStore::removeEdgesOf(qint64 number) {
    m_database.run("DELETE FROM lineage_edges WHERE target = ? AND owner = 0", {number});
    m_database.run("DELETE FROM lineage_edges WHERE owner = ? AND owner != 0", {number});
}

void LineageStore::remove(const QString& tops, const QVariantList& arguments) {
    QList<qint64> doomed;
    m_database.each("WITH RECURSIVE doomed (n) AS (" + tops +
                        " UNION SELECT r.n FROM lineage_rows r JOIN doomed ON r.parent = doomed.n WHERE r.scan != " +
                        QString::number(m_scan) + ") SELECT n FROM doomed",
                    arguments, [&](const Row& row) { doomed << row.number(0); });
    for (const qint64 number : doomed) {
        removeEdgesOf(number);
        m_toIndex[number] = {{}, false};
    }
    for (const qint64 number : doomed) {
        // The number stays taken while others refer to it, so that their edges hold if the node comes back.
        m_database.run("REPLACE INTO lineage_rows (n, id) SELECT n, id FROM lineage_rows WHERE n = ?", {number});
        m_database.run(R"(
            DELETE FROM lineage_rows WHERE n = ?1 AND NOT EXISTS (SELECT 1 FROM lineage_edges WHERE source = ?1)
                AND NOT EXISTS (SELECT 1 FROM lineage_edges WHERE target = ?1)
                AND NOT EXISTS (SELECT 1 FROM lineage_rows WHERE parent = ?1))",
                       {number});
    }
    m_numbers.clear();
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
    m_database.each(
        select.arg("t.folded_name, t.schema, coalesce(t.catalog, p.name)") + "t.kind = 'table'", {},
        [&](const Row& row) { tables.insert(row.text(1), {row.number(0), row.text(2), row.text(3), row.text(4)}); });
    // Also those that Tableau says it has parsed, since it may have taken an alias for the table.
    m_database.each(select.arg("t.text") + "t.kind = 'custom_sql'", {}, [&](const Row& query) {
        for (const QStringList& parts : namesIn(query.text(1))) {
            const QString schema = parts.value(parts.size() - 2);
            const QString database = parts.value(parts.size() - 3, query.text(2));
            for (const auto& [table, itsSchema, itsDatabase, opened] : tables.values(parts.last())) {
                // Some databases have no schemas, and put their own name in that place.
                const bool namesItsDatabase = parts.size() == 2 && !itsDatabase.isEmpty() && agree(schema, itsDatabase);
                const bool inDatabase = agree(database, itsDatabase) || (parts.size() < 3 && agree(database, opened));
                if (namesItsDatabase || (agree(schema, itsSchema) && inDatabase)) {
                    m_database.run("INSERT INTO lineage_edges SELECT ?1, ?2, ?3, -1 WHERE NOT EXISTS (SELECT 1 FROM "
                                   "lineage_edges WHERE target = ?1 AND source = ?2)",
                                   {query.number(0), table, int(EdgeKind::Mention)});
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
}

} // namespace tw
