#pragma once

#include "services/lineage/diagram.h"

#include <QGraphicsItem>
#include <QPainter>

namespace tw {

/// One box of the lineage graph: an asset, or a fold that stands for many hidden assets. It is drawn in the current
/// theme.
class BoxItem : public QGraphicsItem {
public:
    enum { Type = UserType + 1 };

    /// `dimmed` is for a box that is not on the highlighted path.
    BoxItem(const QRectF& rect, Diagram::Box box, AssetMap::Asset asset, bool isRoot, bool dimmed);

    const Diagram::Box& box() const { return m_box; }
    const AssetMap::Asset& asset() const { return m_asset; }
    /// The area of the button that expands and collapses the box. Empty if the box has no such button.
    QRectF handle() const;

    int type() const override { return Type; }
    QRectF boundingRect() const override { return m_rect.adjusted(-10, -3, 10, 3); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintAsset(QPainter* painter) const;

    QRectF m_rect;
    Diagram::Box m_box;
    AssetMap::Asset m_asset;
    bool m_isRoot;
};

class ArrowItem : public QGraphicsPathItem {
public:
    ArrowItem(const QList<QPointF>& points, bool possible, bool lit, bool dimmed);
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    bool m_possible;
    bool m_lit;
};

} // namespace tw
