#include "services/stewardship/duplicates.h"

#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/lineage/lookup.h"

#include <cmath>

namespace tw {
namespace {

struct ComparedItem {
    QString id;
    bool isCertified = false;
    /// For a data source, the workbooks that read it. For a workbook, how often its views were opened.
    qint64 uses = 0;
    /// What it reads, as a key that is equal for equal sets of tables. Empty if that is not known.
    QString tables;
    /// The names of its fields or sheets: folded, sorted, and each once.
    QStringList names;

    bool has(const QString& name) const { return std::ranges::binary_search(names, name); }
};

/// Both give the number of the node, the LUID, the certification and the uses, with the item to keep first.
const char* const comparedSources = R"(
    SELECT r.n, d.id, d.is_certified IS 1, (
        SELECT count(DISTINCT b.parent) FROM lineage_links e JOIN lineage_rows b ON b.n = e.target
        WHERE e.source = r.n AND b.kind = 'embedded_datasource')
    FROM datasources_rows d JOIN lineage_rows r ON r.luid = d.id LEFT JOIN usage_rows u ON u.id = d.id
    ORDER BY EXISTS (SELECT 1 FROM labels_rows WHERE item_id = d.id AND fold(value) = 'deprecated' AND is_active IS NOT 0),
        3 DESC, 4 DESC, u.hits_total DESC, u.last_accessed_at DESC, d.created_at, d.id)";
const char* const comparedWorkbooks = R"(
    SELECT r.n, w.id, 0, (SELECT coalesce(sum(total_view_count), 0) FROM views_rows WHERE workbook_id = w.id)
    FROM workbooks_rows w JOIN lineage_rows r ON r.luid = w.id LEFT JOIN usage_rows u ON u.id = w.id
    ORDER BY 4 DESC, u.last_accessed_at DESC, w.created_at, w.id)";

/// Tableau can list one table under several ids, so a table goes by its host and full name. A query whose tables are
/// not known stands for itself.
const char* const tablesAboveItems = R"(
    WITH RECURSIVE up (root, n) AS (
        SELECT value, value FROM json_each(?)
        UNION SELECT root, e.source FROM up CROSS JOIN lineage_rows r ON r.n = up.n AND r.kind NOT IN ('table', 'database')
        CROSS JOIN lineage_links e ON e.target = up.n AND e.kind IN (1, 2))
    SELECT DISTINCT root, iif(t.kind = 'table' AND t.name NOT NULL AND d.name NOT NULL,
                              json_array(d.host, coalesce(t.catalog, d.name), t.schema, t.name), t.id)
    FROM up CROSS JOIN lineage_rows t ON t.n = up.n LEFT JOIN lineage_rows d ON d.n = t.parent
    WHERE t.kind = 'table' OR t.unparsed ORDER BY 1, 2)";

/// The items of a kind that lineage knows, with those that are better kept first.
QList<ComparedItem> comparedItems(Database& database, Kind kind) {
    QList<ComparedItem> items;
    QList<qint64> nodes;
    QHash<qint64, qsizetype> places;
    // Names and sets of tables repeat from item to item, and are held once.
    QSet<QString> texts;
    database.each(kind == Kind::Datasource ? comparedSources : comparedWorkbooks, {},
                  [&](qint64 node, const QString& id, bool isCertified, qint64 uses) {
                      places[nodes.emplace_back(node)] = items.size();
                      items.append({id, isCertified, uses});
                  });
    database.each(tablesAboveItems, {numberList(nodes)},
                  [&](qint64 node, const QString& table) { items[places[node]].tables += table + '\n'; });
    database.each(
        kind == Kind::Datasource
            ? "SELECT f.parent, f.folded_name FROM json_each(?) j CROSS JOIN lineage_rows f ON f.parent = j.value "
              "WHERE f.kind = 'field' AND f.folded_name NOT NULL"
            : "SELECT r.n, fold(v.name) FROM json_each(?) j CROSS JOIN lineage_rows r ON r.n = j.value "
              "CROSS JOIN views_rows v ON v.workbook_id = r.luid",
        {numberList(nodes)},
        [&](qint64 node, const QString& name) { items[places[node]].names << *texts.insert(name); });
    for (ComparedItem& item : items) {
        item.tables = *texts.insert(item.tables);
        item.names.sort();
        item.names.erase(std::unique(item.names.begin(), item.names.end()), item.names.end());
    }
    return items;
}

qsizetype sharedNames(const ComparedItem& first, const ComparedItem& second) {
    return std::ranges::count_if(first.names, [&second](const QString& name) { return second.has(name); });
}

double similarityOf(const ComparedItem& first, const ComparedItem& second) {
    const qsizetype shared = sharedNames(first, second);
    return double(shared) / double(first.names.size() + second.names.size() - shared);
}

/// Each item joins the best earlier item that it is like, or else starts a group. Returns the indexes in each group.
QList<QList<qsizetype>> groupsAmong(const QList<ComparedItem>& items) {
    constexpr double leastSimilarity = 0.8 - 1e-9;
    QHash<QString, qsizetype> frequencies;
    for (const ComparedItem& item : items) {
        std::ranges::for_each(item.names, [&frequencies](const QString& name) { ++frequencies[name]; });
    }
    QList<QList<qsizetype>> groups;
    // Two sets that share four fifths have a name in common among the rarest fifth, and one more, of each. So only the
    // items that read the same tables and share such a name are compared.
    QHash<std::pair<QString, QString>, QList<qsizetype>> groupsByRareName;
    for (qsizetype index = 0; index < items.size(); ++index) {
        const ComparedItem& item = items[index];
        QStringList rarest = item.tables.isEmpty() ? QStringList() : item.names;
        std::ranges::sort(rarest, {},
                          [&frequencies](const QString& name) { return std::pair(frequencies.value(name), name); });
        rarest = rarest.mid(0, rarest.size() / 5 + 1);
        qsizetype best = groups.size();
        for (const QString& name : std::as_const(rarest)) {
            for (const qsizetype group : groupsByRareName.value({item.tables, name})) {
                if (group < best && similarityOf(item, items[groups[group].first()]) >= leastSimilarity) {
                    best = group;
                }
            }
        }
        if (best == groups.size()) {
            groups.emplace_back();
            for (const QString& name : std::as_const(rarest)) {
                groupsByRareName[{item.tables, name}] << best;
            }
        }
        groups[best] << index;
    }
    groups.removeIf([](const QList<qsizetype>& group) { return group.size() < 2; });
    std::ranges::stable_sort(groups, std::greater(), &QList<qsizetype>::size);
    return groups;
}

QHash<QString, Record> recordsOfGrouped(Database& database, Kind kind, const QList<ComparedItem>& items,
                                        const QList<QList<qsizetype>>& groups) {
    QStringList ids;
    for (const QList<qsizetype>& group : groups) {
        std::ranges::transform(group, std::back_inserter(ids), [&items](qsizetype index) { return items[index].id; });
    }
    QHash<QString, Record> records;
    forEachRecord(database, selectKeys(database, queryOf(kind, {{{field::id}, Filter::Test::OneOf, ids}})),
                  [&records](const Record& each) { records[each.id()] = each; },
                  {field::id, field::name, field::path, field::ownerId, field::ownerName, field::version});
    return records;
}

} // namespace

Report duplicatesReport(Database& database) {
    Report report = lineageReport(database, true);
    report.table = {Columns()
                        .number("group", Tr::tr("Group"))
                        .item()
                        .name()
                        .text("path", Tr::tr("Path"))
                        .decimal("similarity", Tr::tr("Similarity"))
                        .flag("keep", Tr::tr("Keep"))
                        .flag("is_certified", Tr::tr("Certified"))
                        .number("workbooks", Tr::tr("Workbooks"))
                        .number("total_view_count", Tr::tr("Views"))
                        .hidden("owner_id")
                        .text("owner_name", Tr::tr("Owner"))
                        .hidden("keep_id")
                        .hidden("version")};
    report.brief = {"group", "name", "kind", "keep", "similarity", "is_certified", "workbooks", "total_view_count",
                    "path"};
    qint64 number = 0;
    for (const Kind kind : {Kind::Datasource, Kind::Workbook}) {
        const QList<ComparedItem> items = comparedItems(database, kind);
        const QList<QList<qsizetype>> groups = groupsAmong(items);
        const QHash<QString, Record> records = recordsOfGrouped(database, kind, items, groups);
        const bool isSource = kind == Kind::Datasource;
        for (const QList<qsizetype>& group : groups) {
            ++number;
            const ComparedItem& kept = items[group.first()];
            for (const qsizetype index : group) {
                const ComparedItem& item = items[index];
                const Record record = records.value(item.id);
                report.table.rows.append({number, kindName(kind), item.id, record.name(), record[field::path],
                                          std::round(similarityOf(item, kept) * 100) / 100, index == group.first(),
                                          isSource ? QVariant(item.isCertified) : QVariant(),
                                          isSource ? QVariant(item.uses) : QVariant(),
                                          isSource ? QVariant() : QVariant(item.uses), orNull(record[field::ownerId]),
                                          orNull(record[field::ownerName]), kept.id, record[field::version]});
            }
        }
    }
    const Coverage coverage = coverageOf(database, streams({Kind::Workbook, Kind::Datasource, Kind::View}));
    report.caveat = joinSentences({report.caveat, coverage.caveat});
    report.incomplete = report.incomplete || !coverage.caveat.isEmpty();
    report.summary = number == 0
                         ? Tr::tr("No duplicates were found.")
                         : Tr::tr("%Ln group(s) of items with the same tables and nearly the same names of fields or "
                                  "sheets. Their filters and formulas may differ.",
                                  nullptr, int(number));
    return report;
}

Report replacementsReport(Database& database, const QString& sourceId) {
    constexpr qsizetype mostSuggested = 20;
    Report report = lineageReport(database, true);
    report.table = {Columns()
                        .item()
                        .name()
                        .text("path", Tr::tr("Path"))
                        .decimal("fit", Tr::tr("Share of its fields"))
                        .flag("same_tables", Tr::tr("Same tables"))
                        .flag("is_certified", Tr::tr("Certified"))
                        .number("workbooks", Tr::tr("Workbooks"))
                        .texts("missing_fields", Tr::tr("Missing fields"))};
    report.brief = {"name", "fit", "same_tables", "is_certified", "workbooks", "missing_fields", "path"};
    QList<ComparedItem> others = comparedItems(database, Kind::Datasource);
    const auto found = std::ranges::find(others, sourceId, &ComparedItem::id);
    const ComparedItem old = found == others.end() ? ComparedItem() : *found;
    if (old.names.isEmpty()) {
        report.summary =
            Tr::tr("The fields of this data source are not in lineage, so no replacement can be suggested.");
        report.caveat = report.caveat.isEmpty() ? report.summary : report.caveat;
        report.incomplete = true;
        return report;
    }
    const auto readsSame = [&old](const ComparedItem& each) {
        return !old.tables.isEmpty() && each.tables == old.tables;
    };
    others.removeIf([&old](const ComparedItem& each) {
        return each.id == old.id || 2 * sharedNames(old, each) < old.names.size();
    });
    // Fields of the same names in other tables hold other data.
    std::ranges::stable_sort(others, std::greater(), [&](const ComparedItem& each) {
        return std::pair(readsSame(each), sharedNames(old, each));
    });
    const QStringList captions =
        database.texts("SELECT f.name FROM lineage_rows d JOIN lineage_rows f ON f.parent = d.n WHERE "
                       "d.luid = ? AND f.kind = 'field' AND f.name NOT NULL ORDER BY 1",
                       {sourceId});
    for (const ComparedItem& each : others.mid(0, mostSuggested)) {
        const Record record = findRecord(database, {Kind::Datasource, each.id});
        QStringList missing = captions;
        missing.removeIf([&each](const QString& name) { return each.has(folded(name)); });
        report.table.rows.append(
            {"datasource", each.id, record.name(), record[field::path],
             std::floor(100.0 * double(sharedNames(old, each)) / double(old.names.size())) / 100,
             old.tables.isEmpty() || each.tables.isEmpty() ? QVariant() : QVariant(readsSame(each)), each.isCertified,
             each.uses, missing});
    }
    report.summary = others.isEmpty() ? Tr::tr("No other data source has half of this one's fields.")
                                      : Tr::tr("Suggested replacements: first those that read the same tables, then by "
                                               "the share of the fields that they have.");
    return report;
}

} // namespace tw
