#pragma once

#include "services/lineage/graph.h"

#include <QSet>

namespace tw {

/// By falling strength.
enum class Certainty {
    Used,      ///< A sheet or a Pulse metric uses it.
    Connected, ///< Lineage reaches it, and no use was found.
    Possible,  ///< Only custom SQL that hides the link leads to it.
};

QString certaintyName(Certainty certainty);

struct Reach {
    struct Finding {
        Certainty certainty = Certainty::Possible;
        /// The node whose path explains it: itself, or the part of it that was reached.
        qint64 witness = 0;
    };

    /// Without the roots and their own parts.
    QHash<qint64, Finding> findings;
    /// The node from which each was first reached, on the strongest kind of path.
    QHash<qint64, qint64> previous;
    /// With the roots and their parts.
    QSet<qint64> used;
};

/// Upstream, what is used follows from which of the roots and their parts are: `usedBelow`, from the walk downstream.
Reach walk(const LineageGraph& graph, const QSet<qint64>& usedBelow = {});

/// "orders › amount → Sales model › Amount → Margin → Review › Summary", always in the direction of the data.
QString pathTo(const LineageGraph& graph, const Reach& reach, qint64 number);

} // namespace tw
