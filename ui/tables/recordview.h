#pragma once

#include "models/recordmodel.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/kit/dataview.h"

#include <QSettings>

namespace tw {

/// A table of cached records. Its selected rows become the `Selection` that actions work on.
class RecordView : public DataView {
    Q_OBJECT
public:
    RecordView(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, QSettings& settings);

    /// Offers every column of these streams in the header's menu. Shows those in `shown` or, if that is empty, the
    /// default ones.
    void setColumns(const QList<const Stream*>& streams, const QStringList& shown = {});
    /// Temporarily shows these columns too, until the next call.
    void showAlso(const QStringList& keys);
    /// Sets the query. Its own sort order applies unless the user has chosen one in the header.
    void setQuery(const Query& query);
    RecordModel& records() { return m_model; }

    /// Selects the row, now or as soon as the rows have loaded.
    void select(const RowKey& key);
    /// Takes the focus and selects the first row, now or as soon as the rows have loaded.
    void enterRows();
    /// The selected record. Null unless exactly one row is selected.
    Record onlySelected() const;
    QList<RowKey> selectedKeys() const;

    /// Opens the menu of columns at a position in the header.
    void showColumnMenu(const QPoint& position);
    void copySelection() override;
    Exporter exporter() const override;

signals:
    void chosen();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void follow(const QModelIndex& index);
    void restoreColumns();
    void saveColumns();
    QList<Column> shownDescriptions() const;
    void shareSelection();
    void onLoaded();
    bool isTopRowLoaded() const;
    void selectWanted();

    static constexpr int rowsOnAScreen = 40;

    OpenSite& m_site;
    Actions& m_actions;
    Navigator& m_navigator;
    Selection& m_selection;
    QSettings& m_settings;
    RecordModel m_model;
    /// The query as it was given, before the header's sort order is applied.
    Query m_unsorted;
    RowKey m_wanted;
    /// The top visible row before a reload. Null if the table was not scrolled.
    RowKey m_top;
    int m_scrolled = 0;
    /// The settings key for the user's choice of columns, their widths and the sort order.
    QString m_settingsKey;
    QStringList m_usualColumns;
    QStringList m_shownForNow;
    bool m_isNewQuery = false;
    bool m_entersRows = false;
    bool m_awaitsRowsToFit = false;
    bool m_isRestoring = false;
    /// How many rows there were when the columns were last fitted.
    int m_fittedRows = 0;
};

} // namespace tw
