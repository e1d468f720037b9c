#pragma once

#include "services/lineage/diagram.h"

#include <QFuture>
#include <QRectF>

namespace tw {

struct GraphLayout {
    /// In the order of the diagram's.
    QList<QRectF> boxes;
    /// The points of a chain of cubic curves, from the source to the target.
    QList<QList<QPointF>> arrows;
};

/// Lays a diagram out in layers from left to right, on a thread of its own.
QFuture<GraphLayout> layOut(const Diagram& diagram);

} // namespace tw
