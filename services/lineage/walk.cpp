#include "services/lineage/walk.h"

namespace tw {
namespace {

using Edge = LineageGraph::Edge;

bool isSure(const Edge& edge) {
    return edge.kind != EdgeKind::Mention;
}

bool isSureData(const Edge& edge) {
    return edge.carriesData && isSure(edge);
}

/// Extends `order` breadth-first to all that the chosen edges lead to.
void spread(const LineageGraph& graph, bool (*follows)(const Edge&), QList<qint64>& order,
            QHash<qint64, qint64>& previous) {
    for (qsizetype index = 0; index < order.size(); ++index) {
        const qint64 from = order[index];
        for (const Edge& edge : graph[from].edges) {
            if (follows(edge) && !previous.contains(edge.next)) {
                previous[edge.next] = from;
                order << edge.next;
            }
        }
    }
}

/// What lies on a way of data to a sheet or a Pulse metric, among `flowing`.
QSet<qint64> usedDownstream(const LineageGraph& graph, const QList<qint64>& flowing) {
    QMultiHash<qint64, qint64> sources;
    QList<qint64> queue;
    for (const qint64 number : flowing) {
        for (const Edge& edge : graph[number].edges) {
            if (isSureData(edge)) {
                sources.insert(edge.next, number);
            }
        }
        if (const QString& kind = graph[number].kind;
            kind == "sheet" || kind == "dashboard" || kind == "pulse_metric") {
            queue << number;
        }
    }
    QSet<qint64> used(queue.begin(), queue.end());
    while (!queue.isEmpty()) {
        for (const qint64 source : sources.values(queue.takeLast())) {
            if (!used.contains(source)) {
                used << source;
                queue << source;
            }
        }
    }
    return used;
}

QSet<qint64> usedUpstream(const LineageGraph& graph, QList<qint64> flowing, const QSet<qint64>& usedBelow) {
    flowing.removeIf([&](qint64 number) { return !usedBelow.contains(number); });
    QHash<qint64, qint64> previous;
    spread(graph, [](const Edge& edge) { return isSureData(edge) && !edge.opens; }, flowing, previous);
    return {flowing.begin(), flowing.end()};
}

/// What holds a node that was reached is reached too, except that a database is only ever upstream, and a workbook only
/// downstream.
bool countsAsReached(const LineageGraph& graph, qint64 holder) {
    const QString& kind = graph[holder].kind;
    return !kind.isEmpty() && kind != (graph.direction == Direction::Down ? "database" : "workbook");
}

} // namespace

QString certaintyName(Certainty certainty) {
    static const QStringList names{"used", "connected", "possible"};
    return names[int(certainty)];
}

Reach walk(const LineageGraph& graph, const QSet<qint64>& usedBelow) {
    Reach reach;
    QList<qint64> order = graph.roots;
    for (const qint64 root : graph.roots) {
        reach.previous[root] = 0;
    }
    spread(graph, isSureData, order, reach.previous);
    reach.used =
        graph.direction == Direction::Down ? usedDownstream(graph, order) : usedUpstream(graph, order, usedBelow);
    spread(graph, isSure, order, reach.previous);
    const qsizetype sure = order.size();
    spread(graph, [](const Edge&) { return true; }, order, reach.previous);

    QSet<qint64> own(graph.roots.begin(), graph.roots.end());
    for (const qint64 number : order) {
        for (const Edge& edge : graph[number].edges) {
            if (edge.opens) {
                own << edge.next;
            }
        }
    }
    for (qsizetype index = 0; index < order.size(); ++index) {
        const qint64 number = order[index];
        const Certainty certainty =
            reach.used.contains(number) ? Certainty::Used : (index < sure ? Certainty::Connected : Certainty::Possible);
        qint64 at = number;
        // What holds the item that changes is not affected by it.
        const int depths = graph.direction == Direction::Down && own.contains(number) ? 1 : 3;
        for (int depth = 0; depth < depths && (depth == 0 || countsAsReached(graph, at));
             ++depth, at = graph[at].parent) {
            const auto known = reach.findings.constFind(at);
            // A workbook is best explained by a sheet.
            const bool explainsBetter = known != reach.findings.constEnd() && certainty == Certainty::Used &&
                                        graph[number].kind == "sheet" && graph[known->witness].kind == "field";
            if (!own.contains(at) &&
                (known == reach.findings.constEnd() || certainty < known->certainty || explainsBetter)) {
                reach.findings[at] = {certainty, number};
            }
        }
    }
    return reach;
}

QString pathTo(const LineageGraph& graph, const Reach& reach, qint64 number) {
    QList<qint64> steps;
    for (qint64 at = reach.findings.value(number).witness; at != 0; at = reach.previous.value(at)) {
        graph.direction == Direction::Down ? steps.prepend(at) : steps.append(at);
    }
    QString path;
    qint64 last = 0;
    for (const qint64 step : steps) {
        const LineageGraph::Node& node = graph[step];
        const LineageGraph::Node& holder = graph[node.parent];
        if (last != 0 && step == graph[last].parent && node.kind != "workbook") {
            continue;
        }
        if (last != 0 && node.parent == last) {
            path += " › " + node.name;
        } else {
            const bool isElsewhere = !holder.kind.isEmpty() && holder.kind != "database" &&
                                     node.parent != graph[last].parent && node.kind != "embedded_datasource";
            path += (last == 0 ? "" : " → ") + (isElsewhere ? holder.name + " › " : QString()) + node.name;
        }
        last = step;
    }
    return path;
}

} // namespace tw
