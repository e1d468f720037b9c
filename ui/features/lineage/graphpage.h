#pragma once

#include "models/reloader.h"
#include "services/lineage/diagram.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/kit/actions.h"
#include "ui/tables/tables.h"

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
    GraphPage(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator);

    void setItem(const ItemRef& item);

private:
    QWidget* makeControls();
    Reloader::Read prepare();
    void showParts(const QList<std::pair<qint64, Record>>& parts);
    void redraw();
    void exportPicture();

    OpenSite& m_site;
    Actions& m_actions;
    Navigator& m_navigator;
    ItemRef m_item;
    AssetMap m_map;
    QString m_syncedAt;
    Unfolding m_unfolding;
    /// The asset whose columns or fields are listed (0 for the page's own item), and the column or field whose path is
    /// highlighted (0 for none).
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

/// The message that is shown for an item that is missing from the lineage data.
QString notInLineage();

} // namespace tw
