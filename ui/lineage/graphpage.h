#pragma once

#include "models/reloader.h"
#include "services/lineage/diagram.h"
#include "ui/frame/shell.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace tw {

class Banner;
class GraphView;

/// The graph around an item, with the columns or fields of the selected box beside it.
class GraphPage : public QWidget {
    Q_OBJECT

public:
    explicit GraphPage(Shell& shell, QWidget* parent = nullptr);

    void setItem(const ItemRef& item);

private:
    QWidget* makeControls();
    Reloader::Read prepare();
    void showParts(const QList<std::pair<qint64, Record>>& parts);
    void redraw();
    void exportPicture();

    Shell& m_shell;
    ItemRef m_item;
    AssetMap m_map;
    Unfolding m_unfolding;
    /// The box whose parts are listed, and the part whose path is lit; 0 for the item's own.
    qint64 m_asset = 0;
    std::optional<qint64> m_part;
    int m_drawing = 0;
    QLabel* m_summary;
    Banner* m_caveat;
    GraphView* m_view;
    QLineEdit* m_search;
    QLabel* m_partsTitle;
    QListWidget* m_parts;
    QLabel* m_text;
    Reloader m_reloader;
};

} // namespace tw
