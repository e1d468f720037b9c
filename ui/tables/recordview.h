#pragma once

#include "models/recordmodel.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/kit/dataview.h"

#include <QSettings>

namespace tw {

/// A table of cached records. What is selected in it becomes what the actions act on.
class RecordView : public DataView {
    Q_OBJECT
public:
    RecordView(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, QSettings& settings);

    /// Offers every column of these streams in the header's menu, and shows those named; with none, the usual ones.
    void setColumns(const QList<const Stream*>& streams, const QStringList& shown = {});
    /// Shows these too, if they are hidden, until the next call.
    void showAlso(const QStringList& keys);
    /// Sorted as the header says, or as the query does until a person clicks on it.
    void setQuery(const Query& query);
    RecordModel& records() { return m_model; }

    /// Now, or as soon as the rows have loaded.
    void select(const RowKey& key);
    /// The same for the first row, with the focus.
    void enterRows();
    /// Null unless exactly one row is selected.
    Record onlySelected() const;
    QList<RowKey> selectedKeys() const;

    /// At a point of the header.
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
    /// As it was given, before the header's order.
    Query m_unsorted;
    RowKey m_wanted;
    /// The row at the top before a reload, unless that was the first.
    RowKey m_top;
    /// Where the person's choice of these columns, with their widths and order of rows, is kept.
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
