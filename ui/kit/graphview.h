#pragma once

#include "models/graphlayout.h"

#include <QGraphicsView>
#include <QMouseEvent>
#include <QPainter>

namespace tw {

class BoxItem;

/// Shows a laid-out diagram: wheel or +, - and 0 to zoom, drag to pan, and arrow keys to go from box to box.
class GraphView : public QGraphicsView {
    Q_OBJECT

public:
    explicit GraphView(QWidget* parent = nullptr);

    /// Shows a new diagram. The selected asset stays selected, at the same place on the screen.
    void setDiagram(const AssetMap& map, const Diagram& diagram, const GraphLayout& layout);
    const QList<BoxItem*>& boxes() const { return m_boxes; }
    // `fit` and `showReadably` stay in effect, as the diagram or the view's size changes, until the user zooms or pans.
    void fit();
    /// Shows the whole graph if its text is then readable, and otherwise the part around the item.
    void showReadably();
    void zoom(double factor);
    /// Saves the graph as PNG or SVG, according to the path's suffix, with the caption below it. Throws if it cannot.
    void save(const QString& path, const QString& caption);

signals:
    void chosen(qint64 asset);
    void activated(const tw::AssetMap::Asset& asset);
    /// The user wants the asset to show `count` neighbours of each kind on that side.
    void unfoldRequested(qint64 asset, tw::Direction side, int count);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& rect) override;

private:
    void refit();
    BoxItem* boxAt(const QPoint& position) const;
    void choose(BoxItem* box);
    void toggle(const BoxItem& box);
    void step(const QPointF& direction);

    QList<BoxItem*> m_boxes;
    BoxItem* m_current = nullptr;
    /// The smallest zoom that automatic fitting may choose. Unset once the user has zoomed or panned.
    std::optional<double> m_leastFittedZoom;
};

} // namespace tw
