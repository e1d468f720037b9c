#pragma once

#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"
#include "ui/plans/plandialog.h"

#include <QListWidget>

namespace tw {

/// Edits the tags of some items as a checklist. A tag is ticked if all the items have it, and partly ticked if only
/// some do.
class TagDialog : public Dialog {
    Q_OBJECT
public:
    TagDialog(OpenSite& site, QList<Record> items, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addTag(const QString& tag, Qt::CheckState state, const QString& note = {});
    void takeTyped();
    /// The plan for the ticked and unticked tags. Throws if nothing would change.
    Plan enteredPlan();

    OpenSite& m_site;
    QList<Record> m_items;
    QLineEdit* m_input;
    QListWidget* m_tags;
};

} // namespace tw
