#pragma once

#include "ui/dialogs/commanddialog.h"
#include "ui/dialogs/dialog.h"
#include "ui/frame/shell.h"

#include <QListWidget>

namespace tw {

/// The tags of some items as a checklist: ticked on all, on some, or on none.
class TagDialog : public Dialog {
    Q_OBJECT
public:
    TagDialog(Shell& shell, QList<Record> items, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addTag(const QString& tag, Qt::CheckState state, const QString& note = {});
    void takeTyped();
    /// Throws if nothing would change.
    PlanDialog::Planner planner();

    Shell& m_shell;
    QList<Record> m_items;
    QLineEdit* m_input;
    QListWidget* m_tags;
};

} // namespace tw
