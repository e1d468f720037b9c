#include "services/lineage/loadorder.h"

#include "services/lineage/walk.h"

namespace tw {
namespace {

/// The nodes below these, along sure links between whole items that `follows` accepts.
QSet<qint64> fedBy(const LineageGraph& graph, QList<qint64> queue,
                   const std::function<bool(qint64 from, const LineageGraph::Edge&)>& follows) {
    QSet<qint64> found;
    while (!queue.isEmpty()) {
        const qint64 from = queue.takeLast();
        for (const LineageGraph::Edge& edge : graph[from].edges) {
            if ((edge.kind == EdgeKind::Feeds || edge.kind == EdgeKind::Shortcut) && !found.contains(edge.next) &&
                follows(from, edge)) {
                found << edge.next;
                queue << edge.next;
            }
        }
    }
    return found;
}

} // namespace

TableReaders readersOfTables(Database& database, const QList<qint64>& tables) {
    const LineageGraph graph = loadGraph(database, tables, Direction::Down);
    const Reach reach = walk(graph);
    QList<qint64> flows = reach.findings.keys();
    flows.removeIf([&graph](qint64 number) { return graph[number].kind != u"flow"; });
    const QSet<qint64> behindFlows = fedBy(graph, flows, [](qint64, const LineageGraph::Edge&) { return true; });
    // What a flow writes has new data only once the flow has run. Tableau's shortcuts also lead past flows.
    const auto isDirect = [&](qint64 from, const LineageGraph::Edge& edge) {
        return graph[from].kind != u"flow" && (edge.kind == EdgeKind::Feeds || !behindFlows.contains(edge.next));
    };
    QSet<qint64> reached = fedBy(graph, tables, isDirect);
    reached.removeIf([&graph](qint64 number) { return graph.contentOf(number) != number; });
    QHash<qint64, QStringList> sources;
    for (const qint64 number : std::as_const(reached)) {
        for (const qint64 below :
             graph[number].kind == u"datasource" ? fedBy(graph, {number}, isDirect) : QSet<qint64>()) {
            sources[below] << graph[number].luid;
        }
    }
    QList<qint64> ordered = reached.values();
    std::ranges::sort(ordered, {}, [&](qint64 number) {
        return std::tuple(graph[number].kind != u"datasource", sources.value(number).size(), graph[number].name,
                          number);
    });
    TableReaders found;
    for (const qint64 number : std::as_const(ordered)) {
        found.readers.append({{findKind(graph[number].kind), graph[number].luid}, sources.value(number)});
    }
    for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
        if (finding.certainty == Certainty::Possible && graph.contentOf(number) == number) {
            found.possibleNames << graph[number].name;
        }
    }
    found.possibleNames.sort();
    return found;
}

} // namespace tw
