#pragma once

#include "services/lineage/diagram.h"

#include <QFuture>
#include <QRectF>

namespace tw {

struct GraphLayout {
    /// The rectangle of each box, in the order of `Diagram::boxes`.
    QList<QRectF> boxes;
    /// For each arrow, the control points of a chain of cubic curves from its start to its end.
    QList<QList<QPointF>> arrows;
};

/// Lays a diagram out in layers from left to right, on a thread of its own.
QFuture<GraphLayout> layOut(const Diagram& diagram);

} // namespace tw
