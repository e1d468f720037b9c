#pragma once

#include "services/cache/database.h"
#include "services/lineage/node.h"

#include <QHash>

namespace tw {

enum class Direction { Down, Up };

/// The part of lineage that can be reached from some root nodes in one direction. Nodes are identified by their row
/// number in the cache.
struct LineageGraph {
    struct Edge {
        qint64 next = 0;
        EdgeKind kind = EdgeKind::Data;
        /// All of `next` is affected, not just part of it: for example, it is a column of the table that changes.
        bool carriesData = false;
        /// `next` is a part of this node, such as its column. The edge is not a stored one.
        bool opens = false;
    };
    struct Node {
        QString kind;
        QString id;
        QString luid;
        QString name; ///< Never empty: a hidden name reads "(hidden)".
        qint64 parent = 0;
        QList<Edge> edges;
    };

    Direction direction = Direction::Down;
    QList<qint64> roots;
    /// The nodes that were reached, and their parents.
    QHash<qint64, Node> nodes;

    /// Returns an empty node if the graph has none with that number.
    const Node& operator[](qint64 number) const;
    /// The workbook, published data source or flow that the node is or belongs to; 0 if there is none.
    qint64 contentOf(qint64 number) const;
};

/// Its running time is proportional to the size of the result, not of the site.
LineageGraph loadGraph(Database& database, const QList<qint64>& roots, Direction direction);

} // namespace tw
