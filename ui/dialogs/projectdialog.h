#pragma once

#include "services/operations/projects/projects.h"
#include "ui/dialogs/commanddialog.h"
#include "ui/dialogs/dialog.h"
#include "ui/frame/shell.h"
#include "ui/widgets/itempicker.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPlainTextEdit>

namespace tw {

/// A project's name, parent, description and lock.
class ProjectDialog : public Dialog {
    Q_OBJECT
public:
    static void create(Shell& shell, const QString& parentId, QWidget* parent);
    static void edit(Shell& shell, const Record& project, QWidget* parent);

private:
    /// A project with no id is a new one.
    ProjectDialog(Shell& shell, Record project, QWidget* parent);
    void showParent();
    /// Only what the person changed.
    ProjectEdit enteredEdit() const;
    /// Throws if there is nothing to plan.
    PlanDialog::Planner planner() const;
    void preview();

    Shell& m_shell;
    Record m_project;
    QLineEdit* m_name;
    ItemPicker* m_parent;
    QPlainTextEdit* m_description;
    QComboBox* m_mode;
    QCheckBox* m_samples;
};

} // namespace tw
