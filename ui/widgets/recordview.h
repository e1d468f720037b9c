#pragma once

#include "models/recordmodel.h"
#include "ui/frame/shell.h"
#include "ui/widgets/dataview.h"

namespace tw {

/// A table of cached records. What is selected in it becomes what the actions act on.
class RecordView : public DataView {
    Q_OBJECT
public:
    explicit RecordView(Shell& shell, QWidget* parent = nullptr);

    /// Offers every column of these streams in the header's menu, and shows those named; with none, the usual ones.
    void setColumns(const QList<const Stream*>& streams, const QStringList& shown = {});
    /// Sorted as the header says, or as the query does until a person clicks on it.
    void setQuery(const Query& query);
    RecordModel& records() { return m_model; }

    /// Now, or as soon as the rows have loaded.
    void select(const ItemRef& item);
    /// Null unless exactly one row is selected.
    Record onlySelected() const;
    QList<RowKey> selectedKeys() const;

    /// At a point of the header.
    void showColumnMenu(const QPoint& position);
    Exporter exporter() const override;

signals:
    void chosen();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow(const QModelIndex& index);
    void restoreColumns();
    void saveColumns();
    void fitColumns();
    void onLoaded();

    Shell& m_shell;
    RecordModel m_model;
    /// As it was given, before the header's order.
    Query m_unsorted;
    ItemRef m_wanted;
    /// Where the person's choice of these columns, with their widths and order of rows, is kept.
    QString m_settingsKey;
    QStringList m_usualColumns;
    bool m_isNewQuery = false;
    bool m_fitting = false;
    bool m_sizedByHand = false;
};

} // namespace tw
