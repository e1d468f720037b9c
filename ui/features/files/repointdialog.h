#pragma once

#include "services/operations/common/inputs.h"
#include "services/operations/rewriting/repoint.h"
#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"
#include "ui/kit/tableview.h"

#include <QCheckBox>

namespace tw {

class ItemPicker;

/// The whole job of leaving a data source: see which workbooks fit the replacement, try one, move them, label the old
/// source, and tell the owners.
class RepointDialog : public Dialog {
    Q_OBJECT
public:
    using TellOwners = std::function<void(const QList<Record>& items, QWidget* parent)>;

    RepointDialog(OpenSite& site, Record old, TellOwners tellOwners, QWidget* parent);

private:
    void survey();
    void present(const RepointSurvey& survey);
    void updateButtons();
    /// With only the workbooks that still read the old source: the selected ones or, with none, all.
    RepointSurvey chosen() const;
    Inputs inputsFor(const RepointSurvey& survey) const;
    void tryCopy();
    void move();
    void deprecate();

    OpenSite& m_site;
    RepointSurvey m_survey;
    ItemPicker* m_picker;
    QLabel* m_summary;
    TableView* m_table;
    QCheckBox* m_force;
    QPushButton* m_try;
    QPushButton* m_tell;
    /// The context of the latest survey, so that an earlier one ends unheard.
    std::unique_ptr<QObject> m_surveying;
};

} // namespace tw
