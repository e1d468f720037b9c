#pragma once

#include "services/inputs/inputs.h"
#include "services/operations/rewriting/repoint.h"
#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"
#include "ui/kit/tableview.h"

namespace tw {

class ItemPicker;

/// The whole job of leaving a data source: see which workbooks fit the replacement, try one, move them, label the old
/// source, and tell the owners.
class RepointDialog : public Dialog {
    Q_OBJECT
public:
    using TellOwners = std::function<void(const QList<Record>& items, const QString& words, QWidget* parent)>;

    RepointDialog(OpenSite& site, Record old, TellOwners tellOwners, QWidget* parent);

private:
    void survey();
    void present(const Plan& plan);
    void updateButtons();
    /// The workbooks that still read the old source: the selected ones or, with none, all.
    QList<Record> chosen() const;
    Inputs inputsFor(const QList<Record>& workbooks) const;
    void tryCopy();
    void move();
    void deprecate();

    OpenSite& m_site;
    Record m_old;
    Record m_replacement;
    /// For all the workbooks that read the old source, as it was last made.
    Plan m_plan;
    /// With those that have been moved since, whose owners are yet to be told.
    QList<Record> m_workbooks;
    ItemPicker* m_picker;
    QLabel* m_summary;
    TableView* m_table;
    QPushButton* m_try;
    QPushButton* m_tell;
    /// The context of the latest survey, so that an earlier one ends unheard.
    std::unique_ptr<QObject> m_surveying;
};

} // namespace tw
