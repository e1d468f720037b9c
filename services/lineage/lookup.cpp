#include "services/lineage/lookup.h"

#include "services/cache/query.h"
#include "services/cache/resolve.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/lineage/filelineage.h"
#include "services/lineage/scope.h"
#include "services/lineage/sqlnames.h"

#include <QSet>

namespace tw {
namespace {

QList<qint64> numbersWhere(Database& database, const QString& condition, const QVariantList& arguments) {
    return database.column<qint64>("SELECT n FROM lineage_rows WHERE kind NOT NULL AND " + condition, arguments);
}

Record nodeAt(Database& database, qint64 number) {
    return recordAt(database, {&stream(Kind::LineageNode), number});
}

/// The same for nodes that stand for one real database, table or column.
QString identityOf(Database& database, qint64 number) {
    const Record node = nodeAt(database, number);
    Record top = node;
    for (int depth = 0; depth < 2 && !top[field::parentId].isEmpty(); ++depth) {
        top = findRecord(database, {Kind::LineageNode, top[field::parentId]});
        if (top[field::kind] == "custom_sql") {
            return node.id();
        }
    }
    const bool isKnown = top[field::kind] == "database" && !top.name().isEmpty() && !node.name().isEmpty();
    return isKnown ? QStringList{top[field::connectionType], top[field::host], node[field::path]}.join('\n')
                   : node.id();
}

QList<qint64> withTwins(Database& database, qint64 number) {
    const Record node = nodeAt(database, number);
    if (!QStringList{"database", "table", "column"}.contains(node[field::kind])) {
        return {number};
    }
    const QString identity = identityOf(database, number);
    QList<qint64> twins = numbersWhere(
        database,
        "folded_name = ?1 AND kind = ?2 AND n != ?3 AND (kind != 'column' OR parent IN (SELECT n FROM lineage_rows "
        "WHERE folded_name = "
        "(SELECT p.folded_name FROM lineage_rows c JOIN lineage_rows p ON p.n = c.parent WHERE c.n = ?3)))",
        {folded(node.name()), node[field::kind], number});
    twins.removeIf([&](qint64 other) { return identityOf(database, other) != identity; });
    return QList<qint64>{number} + twins;
}

/// Those whose path ends with the name, in this letter case if any does.
QList<qint64> byName(Database& database, const QString& kind, const QString& name) {
    const QChar separator = kind == "field" ? '/' : '.';
    const QStringList spellings{name, splitName(name).join(separator)};
    QList<qint64> exact;
    QList<qint64> loose;
    for (const QString& spelling : QSet<QString>(spellings.begin(), spellings.end())) {
        // A name can itself hold the separator.
        for (int part = 0; part <= std::min<qsizetype>(spelling.count(separator), 20); ++part) {
            database.each("SELECT t.n, " + stream(Kind::LineageNode).column(field::path)->expression() +
                              " FROM lineage_rows t WHERE t.folded_name = ? AND t.kind = ?",
                          {folded(spelling.section(separator, part)), kind},
                          [&](qint64 number, const QString& ownPath) {
                              const QString path = separator + ownPath;
                              if (folded(path).endsWith(separator + folded(spelling))) {
                                  (path.endsWith(spelling) ? exact : loose) << number;
                              }
                          });
        }
    }
    return exact.isEmpty() ? loose : exact;
}

/// The items whose file a plan has published since lineage was synced.
QStringList publishedSinceLineage(Database& database) {
    return database.texts(R"(
        SELECT DISTINCT id FROM journal_rows WHERE plan_id IN (SELECT id FROM plans WHERE started_at >= ?)
            AND status = 'done' AND action IN ('publish', 'repoint', 'revert', 'promote', 'restore_file'))",
                          {statusOf(database, stream(Kind::LineageNode)).syncedAt});
}

} // namespace

QList<qint64> findNodes(Database& database, const QString& kind, const QString& idOrName) {
    const QStringList published{"workbook", "view", "datasource", "flow"};
    const QStringList named{"database", "table", "column", "field", "custom_sql", "virtual_connection"};
    const QStringList kinds =
        published + named + QStringList{"sheet", "dashboard", "embedded_datasource", "virtual_table"};
    if (!kinds.contains(kind)) {
        throw Error(Fault::BadInput, Tr::tr("%1 is not a kind of item that has lineage. Give one of: %2.")
                                         .arg(inQuotes(kind), kinds.join(", ")));
    }
    const bool isView = kind == "view" || kind == "sheet" || kind == "dashboard";
    QString id = idOrName.trimmed().toLower();
    if (isView || published.contains(kind)) {
        const Record item = resolve(database, *findKind(isView ? "view" : kind), idOrName);
        id = item.isNull() ? id : item.id();
    }
    QList<qint64> found =
        numbersWhere(database, "(id = ?1 OR luid = ?1) AND (kind = ?2 OR ?3 AND kind IN ('sheet', 'dashboard'))",
                     {id, kind, isView});
    if (found.isEmpty() && named.contains(kind)) {
        found = byName(database, kind, idOrName);
    }
    if (found.isEmpty()) {
        return {};
    }
    QList<qint64> same = withTwins(database, found.first());
    if (std::ranges::all_of(found, [&](qint64 number) { return same.contains(number); })) {
        return same;
    }
    constexpr qsizetype mostListed = 50;
    QString message = Tr::tr("%1 matches %2 %3. Give the id or the full path of one:")
                          .arg(inQuotes(idOrName), QString::number(found.size()), lookOf(kind).plural.toLower());
    for (const qint64 number : found.mid(0, mostListed)) {
        const Record node = nodeAt(database, number);
        message += "\n  " + (node[field::luid].isEmpty() ? node.id() : node[field::luid]) + "  " + node[field::path];
    }
    throw Error(Fault::BadInput, message);
}

Record findAsset(Database& database, Kind kind, const QString& idOrName) {
    for (const qint64 node : findNodes(database, kindName(kind), idOrName)) {
        if (Record asset = recordAt(database, {&stream(kind), node}); !asset.isNull()) {
            return asset;
        }
    }
    return {};
}

Record assetBehind(Database& database, const Record& item) {
    if (item.kind() != Kind::LineageNode) {
        return item;
    }
    const Record asset =
        isTableOrColumn(item) ? findRecord(database, {findKind(item[field::kind]), item[field::luid]}) : Record();
    if (asset.isNull()) {
        throw Error(Fault::BadInput, Tr::tr("%1 is not a table or column that Tableau Catalog lists, so it cannot be "
                                            "described or labelled. Select only those.")
                                         .arg(inQuotes(item.name())));
    }
    return asset;
}

QString titleInPlans(const Record& item) {
    const QString holder = item[field::path].left(item[field::path].size() - item.name().size() - 1);
    return assetKinds.contains(item.kind()) && holder != item[field::path] ? QString("%1 (%2)").arg(item.name(), holder)
                                                                           : item.name();
}

bool isTableOrColumn(const Record& node) {
    return node[field::kind] == "table" || node[field::kind] == "column";
}

bool hasLineage(const Stream& stream) {
    return QStringList{"workbooks", "views",   "datasources",     "flows",
                       "formulas",  "lineage", "database_tables", "database_columns"}
        .contains(stream.name);
}

QList<qint64> nodesOf(Database& database, const ItemRef& item) {
    const QList<qint64> found = numbersWhere(database, "(id = ?1 OR luid = ?1)", {item.id});
    return found.isEmpty() ? found : withTwins(database, found.first());
}

ItemRef itemFor(Database& database, const QString& kind, const QString& id) {
    ItemRef listed{findKind(kind == "sheet" || kind == "dashboard" ? "view" : kind), id};
    // A table or column is shown in lineage, though the REST API knows it too.
    if (keyOf(database, listed).stream != nullptr && !assetKinds.contains(listed.kind())) {
        return listed;
    }
    const QList<qint64> found = numbersWhere(database, "(id = ?1 OR luid = ?1)", {id});
    return found.isEmpty() ? ItemRef() : nodeAt(database, found.first()).ref();
}

ItemRef busiestTable(Database& database) {
    const QVariant id = database.value("SELECT id FROM lineage_rows WHERE n = (SELECT source FROM lineage_links WHERE "
                                       "owner = -1 AND owner != 0 GROUP BY 1 ORDER BY count(*) DESC LIMIT 1)");
    return id.isNull() ? ItemRef() : ItemRef{Kind::LineageNode, id.toString()};
}

QList<std::pair<qint64, Record>> partsOf(Database& database, qint64 asset) {
    QList<std::pair<qint64, Record>> parts;
    for (const qint64 number :
         numbersWhere(database,
                      "kind IN ('column', 'field') AND parent IN (SELECT ?1 UNION SELECT n FROM lineage_rows WHERE "
                      "parent = ?1 AND kind = 'embedded_datasource') ORDER BY folded_name",
                      {asset})) {
        parts.emplace_back(number, nodeAt(database, number));
    }
    return parts;
}

Report lineageReport(Database& database, bool needsFields) {
    const StreamStatus status = statusOf(database, stream(Kind::LineageNode));
    const CompleteScan last = CompleteScan::of(status);
    const bool isOff = status.state == StreamState::Never || status.state == StreamState::Unavailable;
    if (isOff && statusOf(database, stream(Kind::File)).state != StreamState::Never) {
        return fileLineageReport(database);
    }
    QStringList sentences;
    if (status.state == StreamState::Never) {
        sentences << Tr::tr("Lineage has not been synced yet.");
    } else if (status.state != StreamState::Complete) {
        sentences
            << (last.time.isEmpty()
                    ? Tr::tr("Lineage is incomplete.")
                    : Tr::tr("The latest lineage sync was incomplete, so this comes from the last complete one, at %1.")
                          .arg(last.time))
            << status.detail;
    }
    if (status.state == StreamState::Unavailable) {
        sentences << Tr::tr(
            "Tabwarden can work out lineage from the site's files instead: choose Site > Sync > Read the "
            "site's files. On the command line, sync with --only files.");
    } else if (const qint64 blind = itemsWithFileLineage(database); blind > 0) {
        sentences << Tr::tr("The lineage of %Ln item(s) was taken from files, because the Metadata API has none.",
                            nullptr, int(blind));
    }
    if (const qsizetype stale = publishedSinceLineage(database).size(); stale > 0 && status.hasBaseline) {
        sentences << Tr::tr("%Ln item(s) was(were) published by plans after the last sync, so this lineage is out of "
                            "date until the next sync.",
                            nullptr, int(stale));
    }
    if (last.scope.isLight()) {
        sentences << Tr::tr("Columns or fields were skipped in the last sync, so which fields each sheet uses is "
                            "unknown or out of date. Sync without skipping them.");
    }
    return {.caveat = joinSentences(sentences),
            .incomplete = status.state != StreamState::Complete || (needsFields && last.scope.isLight())};
}

QHash<QString, ContentFacts> factsFor(Database& database, const LineageGraph& graph) {
    QHash<const Stream*, QStringList> luids;
    for (const LineageGraph::Node& node : graph.nodes) {
        const Stream* kind = node.luid.isEmpty()
                                 ? nullptr
                                 : findKind(node.kind == "sheet" || node.kind == "dashboard" ? "view" : node.kind);
        if (kind != nullptr && kind->fetcher == Fetcher::List) {
            luids[kind] << node.luid;
        }
    }
    const QString staleBefore = isoTime(QDateTime::currentDateTimeUtc().addDays(-90));
    QHash<QString, ContentFacts> facts;
    for (const auto& [kind, ids] : luids.asKeyValueRange()) {
        const auto column = [each = kind](const QString& key) {
            return each->column(key) != nullptr ? each->column(key)->expression() : "NULL";
        };
        if (kind->kind == Kind::View) {
            database.each(
                "SELECT t.id, t.total_view_count FROM json_each(?) j CROSS JOIN views_rows t ON t.id = j.value", {ids},
                [&facts](const QString& id, const QVariant& views) { facts[id] = {.views = views}; });
            continue;
        }
        const QString sql = QString(R"(
            SELECT t.id, t.name, %1 AS project, t.owner_id, coalesce(nullif(u.full_name, ''), u.name) AS owner,
                coalesce(nullif(u.email, ''), u.name) AS email, %2 AS views, s.last_accessed_at, %3 AS certified,
                t.created_at < ?2 AND (s.never_used OR s.last_accessed_at < ?2 OR s.hits_90_days = 0) AS stale
            FROM json_each(?1) j CROSS JOIN %4 t ON t.id = j.value
            LEFT JOIN users_rows u ON u.id = t.owner_id LEFT JOIN usage_rows s ON s.id = t.id)")
                                .arg(column(field::projectPath), column(field::totalViewCount),
                                     column(field::isCertified), kind->table);
        database.each(sql, {ids, staleBefore}, [&facts](const Row& row) {
            facts[row.text("id")] = {row.text("name"),
                                     row.text("project"),
                                     row.text("owner_id"),
                                     row.text("owner"),
                                     row.text("email"),
                                     row.value("views"),
                                     row.value("last_accessed_at"),
                                     row.number("certified") != 0,
                                     row.number("stale") != 0};
        });
    }
    database.each("SELECT item_id, value FROM labels_rows WHERE is_active AND value != 'certified'", {},
                  [&facts](const QString& id, const QString& value) { facts[id].labels << value; });
    return facts;
}

} // namespace tw
