#include "services/lineage/impact.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/lineage/gaps.h"
#include "services/lineage/lineagestore.h"
#include "services/lineage/lookup.h"
#include "services/lineage/unseenreaders.h"

namespace tw {
namespace {

const Columns& impactColumns() {
    static const Columns columns = Columns()
                                       .item()
                                       .name()
                                       .hidden("owner_id")
                                       .text("certainty", Tr::tr("If it changes"))
                                       .as(Look::Certainty)
                                       .text("owner_name", Tr::tr("Owner"))
                                       .text("owner_email", Tr::tr("Owner's email"))
                                       .number("total_view_count", Tr::tr("Views"))
                                       .time("last_accessed_at", Tr::tr("Last used"))
                                       .text("location", Tr::tr("Location"))
                                       .text("path", Tr::tr("Path"));
    return columns;
}

const QStringList briefKeys{"owner_name",       "kind",     "name", "certainty", "total_view_count",
                            "last_accessed_at", "location", "path"};

QString cell(const QVariantList& row, const char* key) {
    return row[impactColumns().indexOf(key)].toString();
}

bool isPart(const QString& kind) {
    return kind == "column" || kind == "field" || kind == "sheet" || kind == "embedded_datasource";
}

struct Ranked {
    QVariantList row;
    QString owner;
    /// Within one owner's rows.
    std::tuple<bool, Certainty, qint64, QString> rank;
    qint64 workbookViews = 0;
};

QString markedPathTo(const LineageGraph& graph, const Reach& reach, qint64 number) {
    const bool isFromAFile = graph[reach.findings.value(number).witness].id.startsWith(fileNodePrefix);
    const QString path = pathTo(graph, reach, number);
    return isFromAFile ? Tr::tr("%1 (from files)").arg(path) : path;
}

QList<QVariantList> rowsOf(const LineageGraph& graph, const Reach& reach, const QHash<QString, ContentFacts>& facts) {
    std::vector<Ranked> ranked;
    QHash<QString, qint64> viewsByOwner;
    for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
        const LineageGraph::Node& node = graph[number];
        if (node.kind == "flow_step") {
            continue;
        }
        const qint64 content = graph.contentOf(number);
        const ContentFacts holder = facts.value(graph[content].luid);
        const QVariant views = facts.value(node.luid).views;
        const bool isContent = content == number;
        const QString name = isContent && !holder.name.isEmpty() ? holder.name : node.name;
        const QString location =
            isContent ? holder.project : (holder.name.isEmpty() ? graph[node.parent].name : holder.name);
        viewsByOwner[holder.ownerId] += isContent && finding.certainty == Certainty::Used ? views.toLongLong() : 0;
        ranked.push_back(
            {{node.kind, node.luid.isEmpty() ? node.id : node.luid, name, orNull(holder.ownerId),
              certaintyName(finding.certainty), orNull(holder.ownerName), orNull(holder.ownerEmail), views,
              isContent ? holder.lastUsed : QVariant(), orNull(location), markedPathTo(graph, reach, number)},
             holder.ownerId,
             {!isContent, finding.certainty, -views.toLongLong(), name + node.id}});
    }
    for (Ranked& each : ranked) {
        each.workbookViews = each.owner.isEmpty() ? -1 : viewsByOwner[each.owner];
    }
    std::ranges::sort(ranked, [](const Ranked& first, const Ranked& second) {
        return std::tie(second.workbookViews, first.owner, first.rank) <
               std::tie(first.workbookViews, second.owner, second.rank);
    });
    QList<QVariantList> rows;
    for (Ranked& each : ranked) {
        rows << std::move(each.row);
    }
    return rows;
}

/// How many nodes there are of each kind and certainty.
using CertaintyCounts = QMap<std::pair<QString, Certainty>, qint64>;

/// "12 workbooks (9 would break, 3 with no use found)".
QString tally(const CertaintyCounts& counts, const QString& kind) {
    const QStringList words{Tr::tr("%L1 would break"), Tr::tr("%L1 with no use found"), Tr::tr("%L1 may break")};
    qint64 total = 0;
    QStringList parts;
    for (const Certainty certainty : {Certainty::Used, Certainty::Connected, Certainty::Possible}) {
        if (const qint64 count = counts.value({kind, certainty}); count > 0) {
            total += count;
            parts << words[int(certainty)].arg(count);
        }
    }
    const QString counted = countOfKind(kind, total);
    return total == 0 ? QString() : (kind == "workbook" ? counted + " (" + parts.join(", ") + ')' : counted);
}

QString summaryOf(const CertaintyCounts& counts, Direction direction) {
    QStringList parts;
    for (const char* kind :
         {"workbook", "dashboard", "pulse_metric", "datasource", "flow", "custom_sql", "table", "database"}) {
        parts << tally(counts, kind);
    }
    parts.removeAll(QString());
    if (parts.isEmpty()) {
        return direction == Direction::Down ? Tr::tr("No use found.") : Tr::tr("Nothing upstream was found.");
    }
    return (direction == Direction::Down ? Tr::tr("Downstream: %1.") : Tr::tr("Upstream: %1.")).arg(parts.join(", "));
}

Report onlyContent(Report report) {
    report.table.rows.removeIf([](const QVariantList& row) {
        return !QStringList{"workbook", "datasource", "flow", "pulse_metric"}.contains(cell(row, "kind"));
    });
    return report;
}

QString nameOfNode(Database& database, qint64 node) {
    return database
        .value("SELECT coalesce(d.name, r.name) FROM lineage_rows r LEFT JOIN datasources_rows d ON d.id = r.luid "
               "WHERE r.n = ?",
               {node})
        .toString();
}

QString retirementMessage(const QString& source, const QList<QVariantList>& rows) {
    QStringList lines;
    for (const QVariantList& row : rows) {
        const QString place = cell(row, "location");
        lines << "- " + lookOf(cell(row, "kind")).singular + ' ' + inQuotes(cell(row, "name")) +
                     (place.isEmpty() ? QString() : Tr::tr(" in %1").arg(place)) +
                     (cell(row, "certainty") == "used" ? QString() : Tr::tr(" (no use of it was found)"));
    }
    return Tr::tr("Hello %1,\n\nWe plan to retire the Tableau data source %2. You own content that depends on "
                  "it:\n\n%3\n\nPlease move it to another data source, or tell us if it is no longer needed.")
        .arg(cell(rows.first(), "owner_name"), inQuotes(source), lines.join('\n'));
}

/// The other sources that read a table which this one reads, directly or through a query, and that are not certified.
const char* const rivalSources = R"(
    WITH RECURSIVE
        up (n) AS (SELECT ?1 UNION SELECT e.source FROM up JOIN lineage_rows r USING (n)
                   JOIN lineage_links e ON e.target = up.n AND e.kind IN (1, 2) WHERE r.kind != 'table' AND r.kind != 'flow'),
        down (n, via) AS (
            SELECT n, name FROM up JOIN lineage_rows USING (n) WHERE kind = 'table'
            UNION SELECT e.target, via FROM down JOIN lineage_rows r USING (n)
            JOIN lineage_links e ON e.source = down.n AND e.kind IN (1, 2)
            WHERE r.kind IN ('table', 'custom_sql', 'virtual_table'))
    SELECT r.n, group_concat(DISTINCT via) FROM down JOIN lineage_rows r USING (n)
    LEFT JOIN datasources_rows d ON d.id = r.luid
    WHERE r.n != ?1 AND r.kind IN ('datasource', 'embedded_datasource') AND d.is_certified IS NOT 1 GROUP BY 1)";

} // namespace

void noteUnseenReaders(Database& database, Report& report) {
    QStringList doubts;
    const StreamStatus pulse = statusOf(database, stream(Kind::PulseMetric));
    if (pulse.isIncomplete()) {
        doubts << Tr::tr("Not all Pulse metrics have been read, so some may be missing here. Sync again.");
    }
    if (statusOf(database, stream(Kind::LineageNode)).state == StreamState::Complete) {
        if (const QList<Record> flows = flowsWithUnknownInputs(database); !flows.isEmpty()) {
            doubts << Tr::tr("It is not known what these flows read: %1.").arg(namesOf(flows));
        }
    }
    // A cache that has never synced Pulse gets the caveat, but does not count as incomplete.
    report.incomplete = doubts.size() > (pulse.state == StreamState::Never ? 1 : 0);
    report.caveat = joinSentences(QStringList{report.caveat} + doubts);
}

Reach reachOf(Database& database, const LineageGraph& graph) {
    return walk(graph, graph.direction == Direction::Down
                           ? QSet<qint64>()
                           : walk(loadGraph(database, graph.roots, Direction::Down)).used);
}

Report impactReport(Database& database, const QList<qint64>& roots, Direction direction, ImpactRows rows) {
    const LineageGraph graph = loadGraph(database, roots, direction);
    const QString& kind = graph[roots.value(0)].kind;
    Report report = lineageReport(database, kind == "column" || kind == "field");
    // A summary gives the certainty only of workbooks, and none is upstream, so it can do without the downstream walk.
    const Reach reach = rows == ImpactRows::All ? reachOf(database, graph) : walk(graph);
    CertaintyCounts counts;
    for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
        if (graph[number].kind != u"flow_step") {
            ++counts[{graph[number].kind, finding.certainty}];
        }
    }
    report.table = rows == ImpactRows::All ? Table{impactColumns(), rowsOf(graph, reach, factsFor(database, graph))}
                                           : Table{.columns = impactColumns(), .truncated = !counts.isEmpty()};
    report.brief = briefKeys;
    if (direction == Direction::Up) {
        // What feeds an item does not break with it.
        Column& certainty = report.table.columns[impactColumns().indexOf("certainty")];
        certainty.label = Tr::tr("Certainty");
        certainty.look = Look::Word;
    }
    report.summary = summaryOf(counts, direction);
    if (direction == Direction::Down && !report.incomplete) {
        noteUnseenReaders(database, report);
        // Most large sites have some content that Tableau cannot index. That leaves a use that was found certain, but
        // not the lack of one.
        const LineageGaps gaps = unindexedContent(database);
        report.caveat = joinSentences({report.caveat, gaps.caveat});
        if (gaps.incomplete && counts.isEmpty()) {
            report.summary = Tr::tr("Unknown: no use was found, but some content is not in lineage.");
            report.incomplete = true;
        }
    }
    if (std::ranges::any_of(graph.nodes, [](const LineageGraph::Node& node) {
            return node.name == Tr::tr("(hidden)") && node.kind == "table";
        })) {
        report.caveat = joinSentences(
            {report.caveat,
             Tr::tr("Tableau hides some names from this account, so they cannot be looked for in custom SQL.")});
    }
    return report;
}

QHash<QString, QStringList> sheetsThatBreak(Database& database, const QList<qint64>& roots) {
    const LineageGraph graph = loadGraph(database, roots, Direction::Down);
    const Reach reach = reachOf(database, graph);
    QHash<QString, QStringList> byWorkbook;
    for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
        if (const LineageGraph::Node& node = graph[number];
            (node.kind == "sheet" || node.kind == "dashboard") && finding.certainty == Certainty::Used) {
            byWorkbook[graph[graph.contentOf(number)].luid] << node.name;
        }
    }
    for (QStringList& names : byWorkbook) {
        names.sort();
    }
    return byWorkbook;
}

Report withoutParts(Report report) {
    report.table.rows.removeIf([](const QVariantList& row) { return isPart(cell(row, "kind")); });
    return report;
}

Report surroundingsReport(Database& database, const ItemRef& item) {
    const QList<qint64> roots = nodesOf(database, item);
    Report whole{.table = {Columns(impactColumns()).text("direction", Tr::tr("Direction")).identifies()},
                 .brief = {"direction", "kind", "name", "owner_name", "location"}};
    for (const Direction direction : {Direction::Up, Direction::Down}) {
        const Report side = withoutParts(impactReport(database, roots, direction));
        for (QVariantList row : side.table.rows) {
            whole.table.rows << (row << (direction == Direction::Up ? Tr::tr("Upstream") : Tr::tr("Downstream")));
        }
        whole.summary = joinSentences({whole.summary, side.table.rows.isEmpty() ? QString() : side.summary});
        whole.caveat = side.caveat;
    }
    if (whole.summary.isEmpty()) {
        whole.summary = roots.isEmpty() ? Tr::tr("This item is not in lineage.")
                                        : Tr::tr("Nothing was found upstream or downstream.");
    }
    return whole;
}

Report retirementReport(Database& database, qint64 source) {
    Report report = onlyContent(impactReport(database, {source}, Direction::Down));
    QHash<QString, QList<QVariantList>> byOwner;
    for (const QVariantList& row : report.table.rows) {
        byOwner[cell(row, "owner_id")] << row;
    }
    byOwner.remove(QString());
    const QString name = nameOfNode(database, source);
    QHash<QString, QString> messages;
    for (const auto& [owner, rows] : byOwner.asKeyValueRange()) {
        messages[owner] = retirementMessage(name, rows);
    }
    report.table.columns.text("message", Tr::tr("Message"));
    for (QVariantList& row : report.table.rows) {
        row << orNull(messages.value(cell(row, "owner_id")));
    }
    if (!messages.isEmpty()) {
        report.summary += ' ' + Tr::tr("%Ln owner(s) to notify.", nullptr, int(messages.size()));
    }
    return report;
}

Report certificationReport(Database& database, qint64 source) {
    Report report = onlyContent(impactReport(database, {source}, Direction::Down));
    const qsizetype benefiting = report.table.rows.size();
    report.table.columns.state("relation", Tr::tr("Relation"))
        .identifies()
        .text("shared_tables", Tr::tr("Shared tables"));
    report.brief.insert(3, "relation");
    for (QVariantList& row : report.table.rows) {
        row << "benefits" << QVariant();
    }

    QHash<qint64, QString> rivals;
    database.each(rivalSources, {source}, [&](qint64 rival, const QString& tables) { rivals[rival] = tables; });
    const LineageGraph graph = loadGraph(database, rivals.keys(), Direction::Down);
    Reach reach = walk(graph);
    QHash<QString, QString> shared;
    reach.findings.removeIf([&](const auto& each) { return graph[each.key()].kind != "workbook"; });
    for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
        qint64 root = finding.witness;
        while (reach.previous.value(root) != 0) {
            root = reach.previous.value(root);
        }
        shared[graph[number].luid] = rivals.value(root);
    }
    for (QVariantList row : rowsOf(graph, reach, factsFor(database, graph))) {
        const QString tables = shared.value(cell(row, "id"));
        row[impactColumns().indexOf("path")] = tables + " → " + cell(row, "path");
        report.table.rows << (row << "uncertified_source" << tables);
    }
    const qsizetype others = report.table.rows.size() - benefiting;
    report.summary =
        joinSentences({Tr::tr("%Ln item(s) would benefit from certification.", nullptr, int(benefiting)),
                       Tr::tr("%Ln workbook(s) reads(read) the same tables through an uncertified data source.",
                              nullptr, int(others))});
    return report;
}

} // namespace tw
