#include "ui/kit/graphview.h"

#include "services/core/wholefile.h"
#include "ui/kit/graphitems.h"
#include "ui/kit/theme.h"

#include <QBuffer>
#include <QKeyEvent>
#include <QSvgGenerator>

namespace tw {
namespace {

constexpr double leastZoom = 0.1;
constexpr double leastReadableZoom = 0.6;
constexpr double mostZoom = 3;
constexpr double graphMargin = 14;
constexpr double maxImagePixels = 8000;
constexpr int unfoldStep = 10;

} // namespace

GraphView::GraphView(QWidget* parent) : QGraphicsView(parent) {
    setScene(new QGraphicsScene(this));
    setObjectName("graph");
    setAccessibleName(
        tr("Lineage graph. The tabs “What breaks” and “What feeds it” show the same information as tables."));
    setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    setDragMode(ScrollHandDrag);
    setFrameShape(NoFrame);
    m_leastFittedZoom = leastReadableZoom;
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void GraphView::setDiagram(const AssetMap& map, const Diagram& diagram, const GraphLayout& layout) {
    const qint64 kept = m_current != nullptr ? m_current->box().asset : map.root;
    const QPoint place =
        m_current != nullptr ? mapFromScene(m_current->boundingRect().center()) : viewport()->rect().center();
    m_current = nullptr;
    m_boxes.clear();
    scene()->clear();
    const bool anyLit = std::ranges::any_of(diagram.boxes, &Diagram::Box::lit);
    for (qsizetype index = 0; index < diagram.boxes.size(); ++index) {
        const Diagram::Box& box = diagram.boxes[index];
        m_boxes << new BoxItem(layout.boxes[index], box, map.assets[box.asset], index == 0, anyLit && !box.lit);
        scene()->addItem(m_boxes.last());
        m_current = index == 0 || (box.asset == kept && box.fold.isEmpty()) ? m_boxes.last() : m_current;
    }
    for (qsizetype index = 0; index < diagram.arrows.size(); ++index) {
        const Diagram::Arrow& arrow = diagram.arrows[index];
        const bool lit = diagram.boxes[arrow.from].lit && diagram.boxes[arrow.to].lit;
        scene()->addItem(new ArrowItem(layout.arrows[index], arrow.possible, lit, anyLit && !lit));
    }
    // Wide enough that any box can be dragged anywhere.
    scene()->setSceneRect(scene()->itemsBoundingRect().adjusted(-4000, -4000, 4000, 4000));
    if (m_current != nullptr) {
        m_current->setSelected(true);
        centerOn(m_current->boundingRect().center() + QPointF(viewport()->rect().center() - place) / transform().m11());
    }
    refit();
}

void GraphView::fit() {
    m_leastFittedZoom = leastZoom;
    refit();
}

void GraphView::showReadably() {
    m_leastFittedZoom = leastReadableZoom;
    refit();
}

void GraphView::refit() {
    if (!m_leastFittedZoom) {
        return;
    }
    const QRectF whole = scene()->itemsBoundingRect().adjusted(-graphMargin, -graphMargin, graphMargin, graphMargin);
    const double scale = std::clamp(
        std::min(viewport()->width() / whole.width(), viewport()->height() / whole.height()), *m_leastFittedZoom, 1.15);
    setTransform(QTransform::fromScale(scale, scale));
    // A graph that is still too wide starts at the edge nearest to its item, so that only one side is cut off.
    const QPointF item = m_boxes.isEmpty() ? whole.center() : m_boxes.first()->boundingRect().center();
    const QSizeF spare = (whole.size() - QSizeF(viewport()->size()) / scale).expandedTo({0, 0}) / 2;
    const QPointF offset = item - whole.center();
    centerOn(whole.center() + QPointF(offset.x() > 0 ? spare.width() : -spare.width(),
                                      std::clamp(offset.y(), -spare.height(), spare.height())));
}

void GraphView::zoom(double factor) {
    m_leastFittedZoom.reset();
    const double by = std::clamp(transform().m11() * factor, leastZoom, mostZoom) / transform().m11();
    scale(by, by);
}

void GraphView::save(const QString& path, const QString& caption) {
    const QRectF drawn = scene()->itemsBoundingRect().adjusted(-graphMargin, -graphMargin, graphMargin, graphMargin);
    const QRectF below(graphMargin, drawn.height(), std::max(480.0, drawn.width() - 2 * graphMargin), 44);
    const QSizeF size(below.right() + graphMargin, below.bottom());
    const auto paintOn = [&](QPaintDevice* device, double scale) {
        QPainter painter(device);
        painter.setRenderHints(renderHints());
        painter.scale(scale, scale);
        painter.fillRect(QRectF({}, size), themeColour("base"));
        scene()->render(&painter, QRectF({}, drawn.size()), drawn);
        QFont smaller = font();
        smaller.setPixelSize(10);
        painter.setFont(smaller);
        painter.setPen(themeColour("muted"));
        painter.drawText(below, Qt::TextWordWrap, caption);
    };
    QBuffer bytes;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setSize(size.toSize());
        svg.setViewBox(QRectF({}, size));
        paintOn(&svg, 1);
    } else {
        const double scale = std::min(2.0, maxImagePixels / std::max(size.width(), size.height()));
        QImage image((size * scale).toSize(), QImage::Format_RGB32);
        paintOn(&image, scale);
        image.save(&bytes, "png");
    }
    WholeFile file(path);
    file.write(bytes.data());
    file.commit();
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    BoxItem* box = boxAt(event->pos());
    if (box == nullptr) {
        m_leastFittedZoom.reset();
        QGraphicsView::mousePressEvent(event);
    } else if (!box->box().fold.isEmpty() || box->handle().contains(mapToScene(event->pos()))) {
        toggle(*box);
    } else {
        choose(box);
    }
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const BoxItem* box = boxAt(event->pos()); box == nullptr) {
        fit();
    } else if (box->box().fold.isEmpty() && !box->handle().contains(mapToScene(event->pos()))) {
        emit activated(box->asset());
    }
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoom(key == Qt::Key_Minus ? 0.8 : 1.25);
    } else if (key == Qt::Key_0) {
        fit();
    } else if (m_current != nullptr && directions.contains(key)) {
        step(directions[key]);
    } else if (m_current != nullptr && key == Qt::Key_Space) {
        // Space cycles the box: collapsed, then a few neighbours, then more each time.
        const Diagram::Box& box = m_current->box();
        const auto fold = std::ranges::find_if(m_boxes, [&box](const BoxItem* other) {
            return other->box().asset == box.asset && !other->box().fold.isEmpty();
        });
        toggle(fold == m_boxes.end() ? *m_current : **fold);
    } else if (m_current != nullptr && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit activated(m_current->asset());
    } else {
        QGraphicsView::keyPressEvent(event);
    }
}

void GraphView::wheelEvent(QWheelEvent* event) {
    setTransformationAnchor(AnchorUnderMouse);
    zoom(std::pow(1.0015, event->angleDelta().y()));
    setTransformationAnchor(AnchorViewCenter);
}

void GraphView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    refit();
}

void GraphView::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect, themeColour("window"));
}

BoxItem* GraphView::boxAt(const QPoint& position) const {
    const auto found =
        std::ranges::find_if(m_boxes, [at = mapToScene(position)](const BoxItem* box) { return box->contains(at); });
    return found == m_boxes.end() ? nullptr : *found;
}

void GraphView::choose(BoxItem* box) {
    scene()->clearSelection();
    m_current = box;
    box->setSelected(true);
    ensureVisible(box, 10, 10);
    emit chosen(box->box().asset);
}

void GraphView::toggle(const BoxItem& box) {
    const Diagram::Box& toggled = box.box();
    emit unfoldRequested(toggled.asset, toggled.side,
                         toggled.fold.isEmpty() ? (toggled.expanded ? 0 : 4) : toggled.unfolded + unfoldStep);
}

void GraphView::step(const QPointF& direction) {
    BoxItem* nearest = nullptr;
    double least = std::numeric_limits<double>::max();
    for (BoxItem* box : m_boxes) {
        const QPointF offset = box->boundingRect().center() - m_current->boundingRect().center();
        const double ahead = QPointF::dotProduct(offset, direction);
        const double distance = ahead + 3 * (offset - ahead * direction).manhattanLength();
        if (box->box().fold.isEmpty() && ahead > 1 && distance < least) {
            nearest = box;
            least = distance;
        }
    }
    if (nearest != nullptr) {
        choose(nearest);
    }
}

} // namespace tw
