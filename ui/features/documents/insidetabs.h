#pragma once

#include "services/tableau/revisions.h"
#include "ui/context/opensite.h"

#include <QComboBox>
#include <QPushButton>

namespace tw {

class DifferenceView;

/// What the file of a workbook or data source holds.
QWidget* makeContentsTab(OpenSite& site, const Record& item);

/// What changed between two revisions of a workbook or data source, and a way back to the older one.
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
    /// The context of the latest comparison, so that an earlier one ends unheard.
    std::unique_ptr<QObject> m_comparing;
};

} // namespace tw
