#pragma once

#include "services/core/launcher.h"
#include "ui/kit/graphview.h"

namespace tw {

/// A graph that lays out and unfolds an `AssetMap` by itself.
class MapView : public GraphView {
    Q_OBJECT
public:
    MapView();

    /// `lit` are the assets to highlight.
    void showMap(const AssetMap& map, const QSet<qint64>& lit = {});

private:
    void redraw();

    AssetMap m_map;
    Unfolding m_unfolding;
    /// Counts the layouts, so that only the latest is shown.
    int m_drawing = 0;
    Launcher m_launcher;
};

} // namespace tw
