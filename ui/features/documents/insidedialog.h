#pragma once

#include "services/tableau/revisions.h"
#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"

#include <QComboBox>

namespace tw {

class DifferenceView;

/// What the file of a workbook or data source of the site holds, and what changed between its revisions.
class InsideDialog : public Dialog {
    Q_OBJECT
public:
    InsideDialog(OpenSite& site, Record item, QWidget* parent);

private:
    QWidget* makeContentsPage();
    QWidget* makeRevisionsPage();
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
