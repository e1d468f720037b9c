#pragma once

#include "services/lineage/graph.h"

#include <QSet>

namespace tw {

/// How certain it is that a node is affected, from the strongest to the weakest.
enum class Certainty {
    Used,      ///< A sheet or a Pulse metric uses it.
    Connected, ///< Lineage reaches it, and no use was found.
    Possible,  ///< It is linked only by a name in custom SQL.
};

QString certaintyName(Certainty certainty);

struct Reach {
    struct Finding {
        Certainty certainty = Certainty::Possible;
        /// The node whose path explains the finding: the node itself, or the part of it that was reached.
        qint64 witness = 0;
    };

    /// The nodes that were reached, without the roots and their own parts.
    QHash<qint64, Finding> findings;
    /// The node from which each was first reached, on the strongest kind of path.
    QHash<qint64, qint64> previous;
    /// The nodes that are in use, including the roots and their parts.
    QSet<qint64> used;
};

/// In an upstream walk, a node is used if it feeds a root, or a part of one, that is used. Pass those as `usedBelow`,
/// from the downstream walk.
Reach walk(const LineageGraph& graph, const QSet<qint64>& usedBelow = {});

/// "orders › amount → Sales model › Amount → Margin → Review › Summary", always in the direction of the data.
QString pathTo(const LineageGraph& graph, const Reach& reach, qint64 number);

} // namespace tw
