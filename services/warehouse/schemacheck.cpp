#include "services/warehouse/schemacheck.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/lineage/gaps.h"
#include "services/lineage/lookup.h"
#include "services/lineage/sqlnames.h"
#include "services/lineage/walk.h"
#include "services/warehouse/tableindex.h"

namespace tw {
namespace {

const QStringList breakableKinds{"workbook", "datasource", "flow", "pulse_metric"};

const QString anyTable = "<parameters>";
/// Lineage that is older than this shows no change to be harmless.
constexpr int mostDaysOfLineage = 30;

const Columns& schemaCheckColumns() {
    static const Columns columns = Columns()
                                       .text("change", Tr::tr("Change"))
                                       .as(Look::Word)
                                       .identifies()
                                       .text("table", Tr::tr("Table"))
                                       .identifies()
                                       .text("column", Tr::tr("Column"))
                                       .identifies()
                                       .item()
                                       .name()
                                       .text("certainty", Tr::tr("If it changes"))
                                       .as(Look::Certainty)
                                       .hidden("owner_id")
                                       .texts("sheets", Tr::tr("Sheets"))
                                       .flag("breaks", Tr::tr("Breaks"))
                                       .text("owner_name", Tr::tr("Owner"))
                                       .number("total_view_count", Tr::tr("Views"))
                                       .time("last_accessed_at", Tr::tr("Last used"))
                                       .text("location", Tr::tr("Location"))
                                       .text("path", Tr::tr("Path"))
                                       .hidden("changed_id");
    return columns;
}

/// A change, and where in lineage it starts.
struct PlacedChange {
    WarehouseChange change;
    QList<qint64> roots;
    /// The roots are columns, and not tables or queries.
    bool startsAtColumns = false;
    /// The roots are only what the name may mean.
    bool isGuess = false;
};

class SchemaChecker {
public:
    explicit SchemaChecker(Database& database) : m_database(database), m_index(database) {}

    Report check(const WarehouseChanges& given) {
        QList<PlacedChange> placed;
        for (const WarehouseChange& each : given.changes) {
            placed << place(each, given.isFromDbt);
            placed.append({each, queriesNaming(each, anyTable), false, true});
        }
        // A table stands for all its columns in a graph, so columns get a graph of their own.
        for (const bool ofColumns : {false, true}) {
            follow(placed, ofColumns);
        }
        noteDoubts(given);
        const LineageGaps gaps =
            lineageGaps(m_database, !std::ranges::all_of(given.changes, &QString::isEmpty, &WarehouseChange::column));
        m_report.incomplete = gaps.incomplete || !m_doubts.isEmpty();
        m_report.caveat =
            joinSentences(gaps.incomplete ? QStringList{gaps.caveat} + m_doubts : m_doubts + QStringList{gaps.caveat});
        m_report.summary = summary(given.changes.size());
        return m_report;
    }

private:
    PlacedChange place(const WarehouseChange& change, bool isFromDbt) {
        const TableIndex::Match match = m_index.find(change.table);
        const QString table = change.table.join('.');
        if (match.isAmbiguous) {
            m_ambiguous << table;
        }
        PlacedChange placed{change, match.nodes, false, match.isAmbiguous};
        if (!change.column.isEmpty() && !match.nodes.isEmpty()) {
            placed.roots = columnsNamed(match.nodes, change.column);
            placed.startsAtColumns = !placed.roots.isEmpty();
        }
        if (const QStringList writers = flowsWritingTo(placed.roots); !writers.isEmpty()) {
            m_doubts << Tr::tr("These flows write to %1, and may fail: %2.").arg(inQuotes(table), someOf(writers, 3));
        }
        if (placed.roots.isEmpty()) {
            placed.roots = queriesNaming(change, folded(change.table.last())) + flowsWithUnlistedColumns(match.nodes) +
                           withoutColumns(match.nodes);
            placed.isGuess = true;
        }
        if (const QString doubt = doubtAbout(change, match, placed.startsAtColumns, isFromDbt); !doubt.isEmpty()) {
            m_doubts << doubt;
        } else if (placed.roots.isEmpty()) {
            m_unknown << (change.column.isEmpty() ? table : table + '.' + change.column);
        }
        return placed;
    }

    /// The names of the flows whose output goes into these tables or columns.
    QStringList flowsWritingTo(const QList<qint64>& nodes) const {
        return m_database.texts(R"(
            SELECT DISTINCT coalesce(p.name, s.name) FROM json_each(?) j CROSS JOIN lineage_links e ON e.target = j.value
            CROSS JOIN lineage_rows s ON s.n = e.source LEFT JOIN lineage_rows p ON p.n = s.parent
            WHERE s.kind IN ('flow', 'flow_step'))",
                                {numberList(nodes)});
    }

    /// Why a name that matches nothing may still mean something that Tableau reads. Empty if nothing suggests that.
    QString doubtAbout(const WarehouseChange& change, const TableIndex::Match& match, bool hasColumn,
                       bool isFromDbt) const {
        static const QRegularExpression noName(R"([,;'*>.|]|\A(-+|–|—|n/?a|null|none|all)\z)",
                                               QRegularExpression::CaseInsensitiveOption);
        const QString table = inQuotes(change.table.join('.'));
        if (!match.nodes.isEmpty()) {
            return !isFromDbt && !hasColumn && change.column.contains(noName)
                       ? Tr::tr("%1 does not look like the name of one column of %2. Give each column a row, and leave "
                                "the cell empty for the whole table.")
                             .arg(inQuotes(change.column), table)
                       : QString();
        }
        if (!isFromDbt && (change.table.last().contains(noName) || m_index.isPlace(change.table))) {
            return Tr::tr(
                       "%1 does not look like the name of one table. Give each table a row, as database.schema.table.")
                .arg(table);
        }
        // dbt takes its schemas from the warehouse, where two of them often have tables of one name.
        const QStringList others = isFromDbt && m_index.isPlace(change.table.first(1))
                                       ? QStringList()
                                       : m_index.namesakesElsewhere(change.table);
        return others.isEmpty() ? QString()
                                : Tr::tr("Tableau knows nothing in the database and schema of %1, but has %2. If that "
                                         "is the same table, use Tableau's name.")
                                      .arg(table, someOf(others, 3));
    }

    /// The tables among these of which Tableau lists no column, so that any column may be in use.
    QList<qint64> withoutColumns(const QList<qint64>& tables) const {
        return m_database.column<qint64>(
            "SELECT j.value FROM json_each(?) j WHERE NOT EXISTS (SELECT 1 FROM lineage_rows WHERE parent = j.value)",
            {numberList(tables)});
    }

    QList<qint64> columnsNamed(const QList<qint64>& tables, const QString& name) const {
        QList<qint64> exact;
        QList<qint64> loose;
        m_database.each("SELECT c.n, c.name FROM json_each(?) j CROSS JOIN lineage_rows c ON c.parent = j.value WHERE "
                        "+c.folded_name = ? AND c.kind = 'column'",
                        {numberList(tables), folded(name)},
                        [&](qint64 node, const QString& known) { (known == name ? exact : loose) << node; });
        return exact.isEmpty() ? loose : exact;
    }

    /// The steps by which flows read these tables, where the flow's file does not say which columns.
    QList<qint64> flowsWithUnlistedColumns(const QList<qint64>& tables) const {
        return m_database.column<qint64>(
            "SELECT e.target FROM json_each(?) j CROSS JOIN lineage_links e ON e.source = j.value CROSS JOIN "
            "lineage_rows s ON s.n = e.target WHERE s.type = 'AnyColumns'",
            {numberList(tables)});
    }

    /// Custom SQL can read a table or column that Tableau knows nothing else of.
    QList<qint64> queriesNaming(const WarehouseChange& change, const QString& table) {
        if (!m_queries) {
            m_queries.emplace();
            m_database.each("SELECT n, text || coalesce((SELECT ' ' || group_concat('[' || name || ']', ' ') FROM "
                            "lineage_rows WHERE parent = q.n), '') "
                            "FROM lineage_rows q WHERE kind = 'custom_sql'",
                            {}, [this](qint64 query, const QString& sql) {
                                for (const QStringList& name : namesIn(sql)) {
                                    // A parameter can stand for any table of its schema.
                                    const bool isOpen = name.last().contains("<parameters.");
                                    (*m_queries)[isOpen ? anyTable : name.last()].insert(
                                        query, isOpen ? name.first(name.size() - 1) << QString() : name);
                                }
                            });
        }
        const QMultiHash<qint64, QStringList> withColumn = m_queries->value(folded(change.column));
        const QMultiHash<qint64, QStringList> withTable = m_queries->value(table);
        QSet<qint64> found;
        for (const auto& [query, name] : withTable.asKeyValueRange()) {
            const auto agree = [](const QString& first, const QString& second) {
                return first.isEmpty() || second.isEmpty() || first == folded(second);
            };
            const auto [inQuery, inChange] =
                std::mismatch(name.crbegin(), name.crend(), change.table.crbegin(), change.table.crend(), agree);
            if ((inQuery == name.crend() || inChange == change.table.crend()) &&
                (change.column.isEmpty() || table == anyTable || withColumn.contains(query))) {
                found << query;
            }
        }
        return found.values();
    }

    void follow(const QList<PlacedChange>& placed, bool ofColumns) {
        QList<qint64> roots;
        for (const PlacedChange& each : placed) {
            roots << (each.startsAtColumns == ofColumns ? each.roots : QList<qint64>());
        }
        LineageGraph graph = loadGraph(m_database, roots, Direction::Down);
        const QHash<QString, ContentFacts> facts = factsFor(m_database, graph);
        for (const PlacedChange& each : placed) {
            if (each.startsAtColumns == ofColumns && !each.roots.isEmpty()) {
                graph.roots = each.roots;
                addRows(each, graph, facts);
            }
        }
    }

    void addRows(const PlacedChange& placed, const LineageGraph& graph, const QHash<QString, ContentFacts>& facts) {
        const Reach reach = walk(graph);
        QHash<qint64, QStringList> sheets;
        QList<std::tuple<Certainty, qint64, QString, qint64>> reached;
        for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
            const LineageGraph::Node& node = graph[number];
            if (node.kind == u"sheet" && finding.certainty != Certainty::Connected) {
                sheets[node.parent] << node.name;
            } else if (breakableKinds.contains(node.kind)) {
                reached.emplace_back(placed.isGuess ? Certainty::Possible : finding.certainty,
                                     -facts.value(node.luid).views.toLongLong(), node.name, number);
            }
        }
        std::ranges::sort(reached);
        const WarehouseChange& change = placed.change;
        for (const auto& [certainty, views, name, number] : std::as_const(reached)) {
            const LineageGraph::Node& node = graph[number];
            const QString id = node.luid.isEmpty() ? node.id : node.luid;
            const ContentFacts known = facts.value(node.luid);
            // A connection fails when its table goes, whether or not a sheet uses it.
            const bool breaks =
                certainty == Certainty::Used || (certainty == Certainty::Connected && change.column.isEmpty());
            if (breaks) {
                m_broken[node.kind] << id;
            } else if (certainty == Certainty::Possible) {
                m_possible << id;
            }
            sheets[number].sort();
            m_report.table.rows.append({change.what, change.table.join('.'), orNull(change.column), node.kind, id,
                                        known.name.isEmpty() ? name : known.name, certaintyName(certainty),
                                        orNull(known.ownerId), sheets[number],
                                        certainty == Certainty::Possible ? QVariant() : QVariant(breaks),
                                        orNull(known.ownerName), known.views, known.lastUsed, orNull(known.project),
                                        pathTo(graph, reach, number), graph[graph.roots.first()].id});
        }
    }

    void noteDoubts(const WarehouseChanges& given) {
        if (given.isFromDbt && std::ranges::all_of(given.projectTables, [this](const TableName& name) {
                return m_index.find(name).nodes.isEmpty();
            })) {
            m_doubts << Tr::tr("Tableau knows none of the dbt project's tables, such as %1. If Tableau has another "
                               "name for the database, map "
                               "it. On the command line, add --database DBT=TABLEAU.")
                            .arg(inQuotes(given.projectTables.value(0).join('.')));
        } else if (!given.isFromDbt && !given.changes.isEmpty() &&
                   std::ranges::none_of(given.changes, [this](const WarehouseChange& each) {
                       return m_index.knowsPlaceOf(each.table);
                   })) {
            m_doubts << Tr::tr("Tableau knows no table in any database and schema that the file names. Check that they "
                               "are spelled as in Tableau.");
        }
        if (const QDateTime synced = parseTime(coverageOf(m_database, streams({Kind::LineageNode})).syncedAt);
            !given.changes.isEmpty() && synced.isValid() &&
            synced.daysTo(QDateTime::currentDateTimeUtc()) > mostDaysOfLineage) {
            m_doubts << Tr::tr("Lineage was last synced more than %Ln day(s) ago. Sync, and check again.", nullptr,
                               mostDaysOfLineage);
        }
        if (!given.unbuilt.isEmpty()) {
            m_doubts << Tr::tr("What changes in %Ln model(s) is not known, because a catalog lacks it or is out of "
                               "date: %1. Build "
                               "the whole project, and run `dbt docs generate` again.",
                               nullptr, int(given.unbuilt.size()))
                            .arg(someOf(given.unbuilt, 5));
        }
        if (!m_ambiguous.isEmpty()) {
            m_ambiguous.removeDuplicates();
            m_doubts << Tr::tr("These names fit several tables in Tableau: %1. Give the database, as NAME@HOST if two "
                               "have one name.")
                            .arg(someOf(m_ambiguous, 5));
        }
        if (!m_possible.isEmpty()) {
            m_doubts << Tr::tr("%Ln item(s) may break: Tabwarden can go only by a name, as in custom SQL.", nullptr,
                               int(m_possible.size()));
        }
    }

    QString summary(qsizetype changes) const {
        QStringList counts;
        for (const QString& kind : breakableKinds) {
            if (m_broken.contains(kind)) {
                counts << countOfKind(kind, m_broken[kind].size());
            }
        }
        const QString counted = Tr::tr("%Ln change(s)", nullptr, int(changes));
        const QString unknown = changes == 0
                                    ? Tr::tr("Unknown: no change was found, but not everything could be checked.")
                                    : Tr::tr("Unknown: %1 could not be shown to be harmless.").arg(counted);
        const QString verdict = !counts.isEmpty()     ? Tr::tr("%1 would break %2.").arg(counted, counts.join(", "))
                                : m_report.incomplete ? unknown
                                : changes == 0        ? Tr::tr("No table or column is dropped, renamed or retyped.")
                                                      : Tr::tr("%1 would break nothing in Tableau.").arg(counted);
        const QString syncedAt = coverageOf(m_database, streams({Kind::LineageNode})).syncedAt;
        return joinSentences(
            {verdict,
             m_unknown.isEmpty()
                 ? QString()
                 : Tr::tr("Tableau does not know %Ln of the tables and columns: %1.", nullptr, int(m_unknown.size()))
                       .arg(someOf(m_unknown, 3)),
             syncedAt.isEmpty()
                 ? QString()
                 : Tr::tr("Lineage was synced %1 (%2).").arg(relativeTime(parseTime(syncedAt)), syncedAt)});
    }

    Database& m_database;
    TableIndex m_index;
    Report m_report{.table = {schemaCheckColumns()},
                    .brief = {"change", "table", "column", "name", "certainty", "location", "owner_name",
                              "total_view_count", "sheets"},
                    .findings = {{"breaks", Comparison::Is, "true"}}};
    /// The names in each custom SQL query, by their last part and then the query's node.
    std::optional<QHash<QString, QMultiHash<qint64, QStringList>>> m_queries;
    /// Ids, by kind.
    QHash<QString, QSet<QString>> m_broken;
    QSet<QString> m_possible;
    QStringList m_ambiguous;
    QStringList m_unknown;
    QStringList m_doubts;
};

} // namespace

Report schemaCheckReport(Database& database, const WarehouseChanges& changes) {
    return SchemaChecker(database).check(changes);
}

QString describeChangeAt(const Table& rows, qsizetype row, QString (*quote)(const QString&)) {
    static const QHash<QString, QString> wordings{{"drop", Tr::tr("%1 is dropped")},
                                                  {"rename", Tr::tr("%1 is renamed")},
                                                  {"retype", Tr::tr("%1 gets another type")}};
    const QString table = quote(rows.cell(row, "table").toString());
    const QString column = rows.cell(row, "column").toString();
    return wordings.value(rows.cell(row, "change").toString())
        .arg(column.isEmpty() ? Tr::tr("The table %1").arg(table)
                              : Tr::tr("The column %1 of %2").arg(quote(column), table));
}

} // namespace tw
