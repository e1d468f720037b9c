#include "ui/kit/mapview.h"

namespace tw {

MapView::MapView() {
    connect(this, &GraphView::unfoldRequested, this, [this](qint64 asset, Direction side, int count) {
        m_unfolding.shown[int(side)][asset] = count;
        redraw();
    });
}

void MapView::showMap(const AssetMap& map, const QSet<qint64>& lit) {
    m_map = map;
    m_unfolding = {.lit = lit};
    showReadably();
    redraw();
}

void MapView::redraw() {
    const Diagram diagram = drawUp(m_map, m_unfolding);
    m_launcher.start(
        this, [diagram](const std::stop_token&) { return awaited(layOut(diagram)); },
        [this, diagram, map = m_map, drawing = ++m_drawing](const GraphLayout& layout) {
            if (drawing == m_drawing) {
                setDiagram(map, diagram, layout);
            }
        },
        [this](const Error& error) {
            setDiagram({}, {}, {});
            scene()->addSimpleText(error.message());
        });
}

} // namespace tw
