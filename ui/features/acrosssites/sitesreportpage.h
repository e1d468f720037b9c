#pragma once

#include "ui/context/opensite.h"
#include "ui/kit/banner.h"
#include "ui/kit/tableview.h"
#include "ui/tables/tablefooter.h"

#include <QBoxLayout>

namespace tw {

/// A report about other sites, under a row of controls. Unlike a `ReportView`, it does not reload when the open site's
/// cache changes, and actions do not work on its rows.
class SitesReportPage : public QWidget {
    Q_OBJECT
public:
    SitesReportPage(OpenSite& site, Actions& actions, Selection& selection, const QString& objectName,
                    const QString& title, const QList<QWidget*>& controls);

    /// Computes the report off the GUI thread, and shows it.
    void load(const std::function<Report()>& make);
    /// Shows this column of the selected row in full, under the table.
    void showInFull(const QString& key);
    TableView& table() { return *m_table; }
    TableFooter& footer() { return *m_footer; }

private:
    void present(const Report& report);

    OpenSite& m_site;
    QLabel* m_summary;
    Banner* m_caveat;
    TableView* m_table;
    TableFooter* m_footer;
    /// The context object of the latest load. Replacing it discards the result of an earlier load.
    std::unique_ptr<QObject> m_loading;
};

} // namespace tw
