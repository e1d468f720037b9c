#pragma once

#include "services/operations/common/operation.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/forms/projectpicker.h"
#include "ui/kit/dialog.h"
#include "ui/plans/plandialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPlainTextEdit>

namespace tw {

/// Edits a project's name, parent, description and permission lock.
class ProjectDialog : public Dialog {
    Q_OBJECT
public:
    /// If `project` has no id, the dialog creates a new project.
    ProjectDialog(OpenSite& site, Navigator& navigator, Record project, QWidget* parent);

private:
    /// The operation that creates or updates the project.
    const Operation& operation() const;
    /// The inputs for only those fields that the user changed. Throws if there is nothing to plan.
    Inputs enteredInputs() const;
    void preview();

    OpenSite& m_site;
    Navigator& m_navigator;
    Record m_project;
    QLineEdit* m_name;
    ProjectPicker* m_parent;
    QPlainTextEdit* m_description;
    QComboBox* m_mode;
    QCheckBox* m_samples;
};

} // namespace tw
