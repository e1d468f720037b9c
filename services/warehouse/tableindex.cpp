#include "services/warehouse/tableindex.h"

#include "services/core/text.h"

namespace tw {

TableIndex::TableIndex(Database& database) {
    database.each(
        "SELECT t.n, d.host, coalesce(t.catalog, d.name), t.schema, t.name FROM lineage_rows t LEFT JOIN "
        "lineage_rows d ON d.n = t.parent WHERE t.kind = 'table' AND t.name NOT NULL",
        {},
        [this](qint64 node, const QString& host, const QString& holder, const QString& schema, const QString& name) {
            m_byName.insert(folded(name), {node, host, holder, schema, name});
            m_places << QStringList{QString(), QString()} << QStringList{QString(), folded(schema)};
            for (const QString& each : {folded(holder), folded(holder + '@' + host)}) {
                m_places << QStringList{each, QString()} << QStringList{each, folded(schema)};
                // Some warehouses have no schemas, and put the database in that place.
                m_places << QStringList{QString(), schema.isEmpty() ? each : QString()};
            }
        });
}

int TableIndex::fitOf(const Known& table, const TableName& name) {
    enum Fit { None, WithAGap, InOtherCase, Exact };
    const auto fit = [](const QString& given, const QString& known) {
        if (given.isEmpty() || given == known) {
            return Exact;
        }
        return known.isEmpty() ? WithAGap : (folded(given) == folded(known) ? InOtherCase : None);
    };
    const auto fitOfDatabase = [&](const QString& given) {
        const qsizetype at = given.lastIndexOf('@');
        return std::max(fit(given, table.database),
                        at < 0 ? None
                               : std::min(fit(given.first(at), table.database), fit(given.sliced(at + 1), table.host)));
    };
    const QString schema = name.value(name.size() - 2);
    // Some warehouses have no schemas, and put the database in that place.
    const Fit place = name.size() == 2 && table.schema.isEmpty() && fitOfDatabase(schema) != None
                          ? fitOfDatabase(schema)
                          : std::min(fit(schema, table.schema), fitOfDatabase(name.value(name.size() - 3)));
    return std::min(place, fit(name.last(), table.name));
}

TableIndex::Match TableIndex::find(const TableName& name) const {
    const QList<Known> namesakes = m_byName.values(folded(name.last()));
    int best = 1;
    std::ranges::for_each(namesakes, [&](const Known& each) { best = std::max(best, fitOf(each, name)); });
    Match match;
    QSet<QStringList> different;
    for (const Known& each : namesakes) {
        if (fitOf(each, name) == best) {
            match.nodes << each.node;
            different.insert({folded(each.host), each.database, each.schema, each.name});
        }
    }
    match.isAmbiguous = different.size() > 1;
    return match;
}

bool TableIndex::knowsPlaceOf(const TableName& name) const {
    return m_places.contains({folded(name.value(name.size() - 3)), folded(name.value(name.size() - 2))}) ||
           !find(name).nodes.isEmpty();
}

bool TableIndex::isPlace(const TableName& name) const {
    return name.size() < 3 && m_places.contains({folded(name.first()), folded(name.value(1))});
}

QStringList TableIndex::namesakesElsewhere(const TableName& name) const {
    QStringList found;
    for (const Known& each : knowsPlaceOf(name) ? QList<Known>() : m_byName.values(folded(name.last()))) {
        const bool isDatabaseKnown = m_places.contains({folded(name.first()), QString()});
        if (isDatabaseKnown ? folded(each.database) == folded(name.first())
                            : name.size() == 2 || folded(each.schema) == folded(name.value(1))) {
            found << QStringList{each.database, each.schema, each.name}.join('.');
        }
    }
    found.sort();
    found.removeDuplicates();
    return found;
}

} // namespace tw
