#include "ui/features/content/projectdialog.h"

#include "services/operations/catalog/catalog.h"
#include "ui/kit/manual.h"
#include "ui/plans/plandialog.h"
#include "ui/plans/planform.h"

namespace tw {

ProjectDialog::ProjectDialog(OpenSite& site, Navigator& navigator, Record project, QWidget* parent)
    : Dialog(project.id().isEmpty() ? tr("New project") : tr("Edit project"), tr("Preview…"), parent), m_site(site),
      m_navigator(navigator), m_project(std::move(project)), m_name(lineEdit("name")),
      m_parent(new ProjectPicker(site, ProjectPicker::TopLevel::Offered, m_project[field::parentProjectId])),
      m_description(new QPlainTextEdit(m_project[field::description])), m_mode(new QComboBox),
      m_samples(new QCheckBox(tr("Add Tableau's sample workbooks"))) {
    m_name->setText(m_project.name());
    m_parent->setObjectName("parent");
    setManualPage(this, "projects.md");
    m_description->setObjectName("description");
    m_description->setTabChangesFocus(true);
    m_description->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_description->setFixedHeight(64);
    m_mode->setObjectName("mode");
    for (const auto mode : {PermissionMode::ManagedByOwner, PermissionMode::LockedToProject,
                            PermissionMode::LockedToProjectWithoutNested}) {
        m_mode->addItem(modeLabel(mode));
    }
    m_mode->setCurrentIndex(int(modeOf(m_project)));
    QFormLayout* form = addForm();
    form->addRow(tr("Name"), m_name);
    form->addRow(tr("Parent project"), m_parent);
    form->addRow(tr("Description"), m_description);
    form->addRow(tr("Permissions"), m_mode);
    if (m_project[field::isUnderLock] == true) {
        form->addRow(QString(),
                     plainLabel(tr("This has no effect while a parent project locks the permissions."), "muted"));
    }
    form->addRow(QString(), m_samples);
    form->setRowVisible(m_samples, m_project.id().isEmpty());
    m_name->setFocus();
    m_name->selectAll();
    onClick(&mainButton(), [this] { preview(); });
    PlanDialog::offerCommands(*this, site, [this] { return operation().commandLines(enteredInputs()); });
}

const Operation& ProjectDialog::operation() const {
    return catalog()[m_project.id().isEmpty() ? "project create" : "project update"];
}

Inputs ProjectDialog::enteredInputs() const {
    if (m_name->text().trimmed().isEmpty()) {
        throw Error(Fault::BadInput, tr("Give the project a name."));
    }
    const bool isNew = m_project.id().isEmpty();
    Inputs inputs;
    if (isNew || m_name->text() != m_project.name()) {
        inputs.set(isNew ? input::name : input::newName, m_name->text());
    }
    if (m_description->document()->isModified() && m_description->toPlainText() != m_project[field::description]) {
        inputs.set(input::description, m_description->toPlainText());
    }
    if (const QString parentId = m_parent->chosenId(tr("Parent project"));
        isNew || parentId != m_project[field::parentProjectId]) {
        parentId.isEmpty() ? inputs.set(input::topLevel, !isNew)
                           : inputs.set(input::parent, Record({Kind::Project, parentId}, {}));
    }
    if (const auto mode = PermissionMode(m_mode->currentIndex()); mode != modeOf(m_project)) {
        inputs.set(input::permissions, modeName(mode));
    }
    if (std::ranges::none_of(operation().parameters,
                             [&inputs](const Parameter& each) { return inputs.has(each.name); })) {
        throw Error(Fault::BadInput, tr("Nothing has been changed yet."));
    }
    return isNew ? inputs.set(input::samples, m_samples->isChecked()) : inputs.set(input::subject, m_project);
}

void ProjectDialog::preview() {
    auto* dialog = PlanDialog::openFor(m_site, this, plannerFor(m_site, operation(), enteredInputs()));
    connect(dialog, &PlanDialog::applied, this, [this, dialog](const Plan& plan) {
        const Step& step = plan.steps.first();
        if (step.isFine() && !step.item.id.isEmpty()) {
            m_navigator.reveal(step.item);
        }
        // After a conflict the form's "before" is out of date.
        if (step.isFine() || (step.status == StepStatus::Conflict && !m_project.id().isEmpty())) {
            connect(dialog, &QDialog::finished, this, &QDialog::accept);
        }
    });
}

} // namespace tw
