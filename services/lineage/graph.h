#pragma once

#include "services/cache/database.h"
#include "services/lineage/node.h"

#include <QHash>

namespace tw {

enum class Direction { Down, Up };

/// All that can be reached from some nodes in one direction. Nodes go by their number in the cache.
struct LineageGraph {
    struct Edge {
        qint64 next = 0;
        EdgeKind kind = EdgeKind::Data;
        /// All of `next` is affected, not just some part: it is a column of the table that changes, say.
        bool carriesData = false;
        /// `next` is a part of the node, and no stored edge leads there.
        bool opens = false;
    };
    struct Node {
        QString kind;
        QString id;
        QString luid;
        QString name; ///< Never empty: a hidden one reads "(hidden)".
        bool isCalculation = false;
        qint64 parent = 0;
        QList<Edge> edges;
    };

    Direction direction = Direction::Down;
    QList<qint64> roots;
    /// Also holds the parents of all that was reached.
    QHash<qint64, Node> nodes;

    /// An empty one if it is not here.
    const Node& operator[](qint64 number) const;
    /// The workbook, published source or flow that the node is or belongs to; 0 if there is none.
    qint64 contentOf(qint64 number) const;
};

/// Takes time in step with the result, not with the site.
LineageGraph loadGraph(Database& database, const QList<qint64>& roots, Direction direction);

} // namespace tw
