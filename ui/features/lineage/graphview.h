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

    /// Keeps the selected asset, and its place on the screen.
    void setDiagram(const AssetMap& map, const Diagram& diagram, const GraphLayout& layout);
    const QList<BoxItem*>& boxes() const { return m_boxes; }
    // Each holds also from now on, until the person zooms or pans.
    void fit();
    /// All of it if that can be read, and else what is around the item.
    void showReadably();
    void zoom(double factor);
    /// As PNG or SVG, by the suffix, with a line of text below. Throws if it cannot.
    void save(const QString& path, const QString& caption);

signals:
    void chosen(qint64 asset);
    void activated(const tw::AssetMap::Asset& asset);
    /// How many neighbours of each kind the asset is to show.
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
    /// Unset once the person has zoomed or panned.
    std::optional<double> m_leastFittedZoom;
};

} // namespace tw
