#include "services/lineage/diagram.h"

#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/lineage/impact.h"

namespace tw {
namespace {

/// Past this many boxes on one side, assets start collapsed.
constexpr qsizetype roomyBoxes = 34;
constexpr qsizetype maxMatchesShown = 8;

bool isFine(const QString& kind) {
    return kind == "column" || kind == "field" || kind == "flow_step";
}

/// The asset that stands for a node.
qint64 assetOf(const LineageGraph& graph, qint64 number) {
    while (isFine(graph[number].kind)) {
        number = graph[number].parent;
    }
    return graph[number].kind == "embedded_datasource" && graph[graph[number].parent].kind == "workbook"
               ? graph[number].parent
               : number;
}

/// Where edges other than shortcuts lead from a node.
QSet<qint64> reachedTheLongWay(const LineageGraph& graph, qint64 start) {
    QSet<qint64> reached;
    for (QList<qint64> queue{start}; !queue.isEmpty();) {
        for (const LineageGraph::Edge& edge : graph[queue.takeLast()].edges) {
            if (edge.kind == EdgeKind::Feeds && !reached.contains(edge.next)) {
                reached << edge.next;
                queue << edge.next;
            }
        }
    }
    return reached;
}

void addSide(AssetMap& map, const LineageGraph& graph, const QHash<QString, ContentFacts>& facts) {
    const bool down = graph.direction == Direction::Down;
    QSet<std::pair<qint64, qint64>> linked;
    const auto note = [&](qint64 number) {
        const LineageGraph::Node& node = graph[number];
        const ContentFacts known = facts.value(node.luid);
        map.assets[number] = {node.kind, node.luid.isEmpty() ? node.id : node.luid,
                              known.name.isEmpty() ? node.name : known.name,
                              known.name.isEmpty() ? graph[node.parent].name : known.project, known};
    };
    const auto link = [&](qint64 from, qint64 to, bool possible) {
        from = graph.roots.contains(from) ? map.root : from;
        to = graph.roots.contains(to) ? map.root : to;
        if (from != to && !graph[from].kind.isEmpty() && !graph[to].kind.isEmpty() && !linked.contains({from, to})) {
            linked.insert({from, to});
            map.neighbours[int(graph.direction)][from].append({to, possible});
            note(to);
        }
    };
    note(map.root);
    for (const auto& [number, node] : graph.nodes.asKeyValueRange()) {
        const bool isView = node.kind == "sheet" || node.kind == "dashboard";
        if (down && isView && !graph.roots.contains(number) && (node.kind == "dashboard" || node.edges.isEmpty())) {
            link(graph[map.root].kind == "sheet" ? map.root : node.parent, number, false);
        } else if (!down && isView && number == map.root) {
            link(number, node.parent, false);
        }
        if (isView || isFine(node.kind)) {
            continue;
        }
        std::optional<QSet<qint64>> longWay;
        for (const LineageGraph::Edge& edge : node.edges) {
            if (edge.kind == EdgeKind::Shortcut && !longWay) {
                longWay = reachedTheLongWay(graph, number);
            }
            if (!edge.opens && graph[edge.next].kind != "sheet" &&
                (edge.kind != EdgeKind::Shortcut || !longWay->contains(edge.next))) {
                link(assetOf(graph, number), assetOf(graph, edge.next), edge.kind == EdgeKind::Mention);
            }
        }
    }
}

class Drafter {
public:
    Drafter(const AssetMap& map, const Unfolding& unfolding) : m_map(map), m_unfolding(unfolding) {}

    Diagram draw() {
        boxFor(m_map.root, Direction::Down);
        for (const Direction side : {Direction::Down, Direction::Up}) {
            findMatches(side);
            const qsizetype start = m_diagram.boxes.size();
            QList<std::pair<qsizetype, int>> queue{{0, 0}};
            for (qsizetype index = 0; index < queue.size(); ++index) {
                const auto [box, depth] = queue[index];
                const int usual = m_diagram.boxes.size() - start > roomyBoxes
                                      ? 0
                                      : (side == Direction::Up ? 5 : std::max(1, 3 - depth));
                for (const qsizetype added : expand(box, side, usual)) {
                    queue.emplace_back(added, depth + 1);
                }
            }
        }
        return m_diagram;
    }

private:
    QList<AssetMap::Neighbour> neighboursOf(qint64 asset, Direction side) const {
        return m_map.neighbours[int(side)].value(asset);
    }
    const AssetMap::Asset& at(qint64 asset) const { return *m_map.assets.constFind(asset); }

    bool matches(qint64 asset) const {
        return !m_unfolding.search.isEmpty() && folded(at(asset).name).contains(folded(m_unfolding.search));
    }

    /// Pins the nearest matches and the ways to them, and weighs each asset by the views beyond it.
    void findMatches(Direction side) {
        QHash<qint64, qint64> previous{{m_map.root, 0}};
        QList<qint64> order{m_map.root};
        qsizetype found = 0;
        for (qsizetype index = 0; index < order.size(); ++index) {
            const qint64 asset = order[index];
            for (qint64 step = matches(asset) && found++ < maxMatchesShown ? asset : 0; step != 0;
                 step = previous[step]) {
                m_pinned << step;
            }
            for (const AssetMap::Neighbour& next : neighboursOf(asset, side)) {
                if (!previous.contains(next.asset)) {
                    previous[next.asset] = asset;
                    order << next.asset;
                }
            }
        }
        for (auto asset = order.crbegin(); asset != order.crend(); ++asset) {
            const qint64 weight = m_weights[*asset] += at(*asset).facts.views.toLongLong();
            m_weights[previous[*asset]] += weight;
        }
    }

    qsizetype boxFor(qint64 asset, Direction side) {
        if (!m_boxes.contains(asset)) {
            m_boxes[asset] = m_diagram.boxes.size();
            m_diagram.boxes.append(
                {.asset = asset, .side = side, .lit = m_unfolding.lit.contains(asset), .matches = matches(asset)});
        }
        return m_boxes[asset];
    }

    void point(qsizetype nearer, qsizetype farther, Direction side, bool possible) {
        const Diagram::Arrow arrow{side == Direction::Down ? nearer : farther,
                                   side == Direction::Down ? farther : nearer, possible};
        if (!m_arrows.contains({arrow.from, arrow.to})) {
            m_arrows.insert({arrow.from, arrow.to});
            m_diagram.arrows << arrow;
        }
    }

    /// Returns the boxes that it adds for assets.
    QList<qsizetype> expand(qsizetype box, Direction side, int usual) {
        const qint64 asset = m_diagram.boxes[box].asset;
        QMap<QString, QList<AssetMap::Neighbour>> byKind;
        for (const AssetMap::Neighbour& next : neighboursOf(asset, side)) {
            byKind[at(next.asset).kind] << next;
        }
        const int limit = m_unfolding.shown[int(side)].value(asset, usual);
        const bool expanded = limit > 0 || m_pinned.contains(asset) || box == 0;
        m_diagram.boxes[box].expands = box != 0 && !byKind.isEmpty();
        m_diagram.boxes[box].expanded = expanded;
        QList<qsizetype> added;
        if (!expanded) {
            return added;
        }
        for (auto [kind, group] : byKind.asKeyValueRange()) {
            std::ranges::sort(group, {}, [this](const AssetMap::Neighbour& next) {
                return std::tuple(!m_pinned.contains(next.asset), !m_unfolding.lit.contains(next.asset),
                                  -m_weights.value(next.asset), at(next.asset).name, next.asset);
            });
            QList<qint64> hidden;
            for (qsizetype index = 0; index < group.size(); ++index) {
                const qint64 next = group[index].asset;
                // A fold of one would take as much room as the asset.
                const bool fits =
                    (index < limit || group.size() == limit + 1) && m_diagram.boxes.size() < maxDiagramBoxes;
                if (!fits && !m_pinned.contains(next) && !m_boxes.contains(next)) {
                    hidden << next;
                    continue;
                }
                if (!m_boxes.contains(next)) {
                    added << boxFor(next, side);
                }
                point(box, m_boxes[next], side, group[index].possible);
            }
            if (!hidden.isEmpty()) {
                m_diagram.boxes.append({.asset = asset,
                                        .side = side,
                                        .fold = '+' + countOfKind(kind, hidden.size()),
                                        .unfolded = limit,
                                        .lit = std::ranges::any_of(
                                            hidden, [this](qint64 each) { return m_unfolding.lit.contains(each); })});
                point(box, m_diagram.boxes.size() - 1, side, false);
            }
        }
        return added;
    }

    const AssetMap& m_map;
    const Unfolding& m_unfolding;
    Diagram m_diagram;
    QHash<qint64, qsizetype> m_boxes;
    QSet<std::pair<qsizetype, qsizetype>> m_arrows;
    QSet<qint64> m_pinned;
    QHash<qint64, qint64> m_weights;
};

} // namespace

AssetMap loadAssetMap(Database& database, const QList<qint64>& roots) {
    QList<qint64> assets;
    for (const qint64 root : roots) {
        assets << database
                      .value(R"(
            SELECT CASE WHEN r.kind IN ('column', 'field', 'embedded_datasource')
                THEN iif(p.kind = 'embedded_datasource', p.parent, p.n) ELSE r.n END
            FROM lineage_rows r LEFT JOIN lineage_rows p ON p.n = r.parent WHERE r.n = ?)",
                             {root})
                      .toLongLong();
    }
    assets.removeAll(0);
    AssetMap map{assets.value(0)};
    if (map.root != 0) {
        for (const Direction direction : {Direction::Up, Direction::Down}) {
            const LineageGraph graph = loadGraph(database, assets, direction);
            addSide(map, graph, factsFor(database, graph));
        }
    }
    return map;
}

QSet<qint64> assetsOnPathOf(Database& database, qint64 part) {
    QSet<qint64> assets;
    for (const Direction direction : {Direction::Down, Direction::Up}) {
        const LineageGraph graph = loadGraph(database, {part}, direction);
        const Reach reach = reachOf(database, graph);
        assets << assetOf(graph, part);
        for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
            if (direction == Direction::Up || finding.certainty != Certainty::Connected) {
                assets << assetOf(graph, number);
            }
        }
    }
    return assets;
}

Diagram drawUp(const AssetMap& map, const Unfolding& unfolding) {
    return map.root == 0 ? Diagram() : Drafter(map, unfolding).draw();
}

} // namespace tw
