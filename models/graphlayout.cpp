#include "models/graphlayout.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QThreadPool>
#include <QtConcurrentRun>

#include <graphviz/gvc.h>

#ifdef TABWARDEN_DOT_IS_BUILT_IN
extern "C" Q_DECL_IMPORT gvplugin_library_t gvplugin_dot_layout_LTX_library;
#endif

namespace tw {
namespace {

constexpr double pointsPerInch = 72;
constexpr QSizeF assetSize(184, 40);
constexpr QSizeF foldSize(128, 20);

void set(void* object, QByteArray name, QByteArray value) {
    QByteArray usual = "";
    agsafeset(object, name.data(), value.data(), usual.data());
}

/// A plain curve for boxes in neighbouring layers. No box can be in its way, and dot's own curves there wobble around
/// each other.
QList<QPointF> curveBetween(const QRectF& from, const QRectF& to) {
    const QPointF start(from.right(), from.center().y());
    const QPointF end(to.left(), to.center().y());
    const QPointF pull((end.x() - start.x()) * 0.55, 0);
    return {start, start + pull, end - pull, end};
}

QList<QPointF> routeOf(Agedge_t* edge) {
    QList<QPointF> points;
    for (size_t at = 0; ED_spl(edge) != nullptr && at < size_t(ED_spl(edge)->list->size); ++at) {
        points.emplace_back(ED_spl(edge)->list->list[at].x, -ED_spl(edge)->list->list[at].y);
    }
    return points;
}

GVC_t* newContext() {
    GVC_t* context = gvContext();
#ifdef TABWARDEN_DOT_IS_BUILT_IN
    gvAddLibrary(context, &gvplugin_dot_layout_LTX_library);
#endif
    return context;
}

GraphLayout runDot(const Diagram& diagram) {
    static GVC_t* const context = newContext();
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agopen(QByteArray("lineage").data(), Agdirected, nullptr),
                                                              agclose);
    set(graph.get(), "rankdir", "LR");
    set(graph.get(), "nodesep", "0.11");
    set(graph.get(), "ranksep", "0.62");
    QList<Agnode_t*> nodes;
    for (const Diagram::Box& box : diagram.boxes) {
        const QSizeF size = (box.fold.isEmpty() ? assetSize : foldSize) / pointsPerInch;
        nodes << agnode(graph.get(), QByteArray::number(nodes.size()).data(), 1);
        set(nodes.last(), "shape", "box");
        set(nodes.last(), "label", "");
        set(nodes.last(), "fixedsize", "true");
        set(nodes.last(), "width", QByteArray::number(size.width()));
        set(nodes.last(), "height", QByteArray::number(size.height()));
    }
    QList<Agedge_t*> edges;
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        edges << agedge(graph.get(), nodes[arrow.from], nodes[arrow.to], nullptr, 1);
        set(edges.last(), "arrowhead", "none");
        set(edges.last(), "tailport", "e");
        set(edges.last(), "headport", "w");
    }
    if (gvLayout(context, graph.get(), "dot") != 0) {
        throw Error(Fault::Unavailable,
                    Tr::tr("The graph cannot be drawn, because Graphviz's dot layout is missing. Install Graphviz."));
    }
    GraphLayout layout;
    for (qsizetype index = 0; index < nodes.size(); ++index) {
        QRectF rect({}, diagram.boxes[index].fold.isEmpty() ? assetSize : foldSize);
        rect.moveCenter({ND_coord(nodes[index]).x, -ND_coord(nodes[index]).y});
        layout.boxes << rect;
    }
    for (qsizetype index = 0; index < edges.size(); ++index) {
        const QRectF& from = layout.boxes[diagram.arrows[index].from];
        const QRectF& to = layout.boxes[diagram.arrows[index].to];
        const double gap = to.left() - from.right();
        layout.arrows << (gap > 0 && gap < assetSize.width() ? curveBetween(from, to) : routeOf(edges[index]));
    }
    gvFreeLayout(context, graph.get());
    return layout;
}

} // namespace

QFuture<GraphLayout> layOut(const Diagram& diagram) {
    // Graphviz is not thread-safe, even with separate contexts.
    static QThreadPool thread;
    thread.setMaxThreadCount(1);
    return QtConcurrent::run(&thread, runDot, diagram);
}

} // namespace tw
