#pragma once

#include "services/exports/browsedsheet.h"
#include "ui/context/opensite.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTabBar>
#include <QTemporaryDir>

namespace tw {

class Banner;
class SheetView;

/// The data of a view, or of each view of a workbook, with a tab for each sheet. The filters stay from one to the next.
class ViewDataTab : public QWidget {
    Q_OBJECT

public:
    ViewDataTab(OpenSite& site, const Record& item);

    bool showsDataOf(const Record& item) const { return isVisible() && !m_views.isEmpty() && item.id() == m_item.id(); }
    /// Opens the export dialog with the view and the filters that are shown.
    void exportView();

private:
    void readView();
    void showSheet();
    void fillFilterMenu();
    void setFilter(const ViewFilter& filter, bool isOn);
    void showRows();
    void fail(const Error& error);
    BrowsedSheet currentSheet() const { return m_browsed.sheets.value(m_sheets->currentIndex()); }

    OpenSite& m_site;
    Record m_item;
    QList<Record> m_views;
    /// Holds the files of `m_browsed`.
    std::shared_ptr<QTemporaryDir> m_folder;
    BrowsedView m_browsed;
    RowChoice m_choice;
    QComboBox* m_view;
    QLineEdit* m_find;
    QMenu* m_filterMenu;
    QLabel* m_filters;
    QTabBar* m_sheets;
    Banner* m_note;
    SheetView* m_table;
    QLabel* m_count;
    // Replacing one of these cancels the work that was started with it.
    std::unique_ptr<QObject> m_reading;
    std::unique_ptr<QObject> m_choosing;
};

} // namespace tw
