#pragma once

#include "services/inputs/inputs.h"
#include "services/operations/rewriting/repoint.h"
#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"
#include "ui/kit/tableview.h"

namespace tw {

class ItemPicker;

/// Guides the replacement of a data source: check which workbooks fit the new one, try one as a copy, switch them over,
/// label the old data source, and email the owners.
class RepointDialog : public Dialog {
    Q_OBJECT
public:
    using TellOwners = std::function<void(const QList<Record>& items, const QString& words, QWidget* parent)>;

    RepointDialog(OpenSite& site, Record old, TellOwners tellOwners, QWidget* parent);

    /// Checks the workbooks against that data source or, if it is null, suggests some.
    void setReplacement(const Record& replacement);

private:
    void suggest();
    void survey();
    void present(const Plan& plan);
    void updateButtons();
    /// The selected workbooks that still use the old data source, or all of them if no row is selected.
    QList<Record> chosen() const;
    Inputs inputsFor(const QList<Record>& workbooks) const;
    void tryCopy();
    void move();
    void deprecate();

    OpenSite& m_site;
    Record m_old;
    Record m_replacement;
    /// The latest plan for all the workbooks that use the old data source.
    Plan m_plan;
    /// The listed workbooks. They include those already switched over, so that their owners can still be emailed.
    QList<Record> m_workbooks;
    ItemPicker* m_picker;
    QLabel* m_summary;
    TableView* m_table;
    TableView* m_suggestions;
    QPushButton* m_try;
    QPushButton* m_tell;
    /// The context object of the latest survey. Replacing it discards the result of an earlier one.
    std::unique_ptr<QObject> m_surveying;
};

} // namespace tw
