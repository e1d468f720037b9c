#pragma once

#include "services/tableau/revisions.h"
#include "ui/context/opensite.h"

#include <QComboBox>
#include <QPushButton>

namespace tw {

class DifferenceView;

/// The tab that shows the contents of a workbook's or data source's file.
QWidget* makeContentsTab(OpenSite& site, const Record& item);

/// The tab that shows what changed between two revisions of a workbook or data source, and can restore the older one.
class RevisionsTab : public QWidget {
    Q_OBJECT

public:
    RevisionsTab(OpenSite& site, Record item);

private:
    void readList();
    void offer(const QList<Revision>& revisions);
    void compare();
    void goBack();

    OpenSite& m_site;
    Record m_item;
    QComboBox* m_older = nullptr;
    QComboBox* m_newer = nullptr;
    QPushButton* m_goBack = nullptr;
    DifferenceView* m_difference = nullptr;
    /// The context object of the latest comparison. Replacing it discards the result of an earlier one.
    std::unique_ptr<QObject> m_comparing;
};

} // namespace tw
