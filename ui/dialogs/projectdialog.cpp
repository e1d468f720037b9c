#include "ui/dialogs/projectdialog.h"

#include "ui/dialogs/plandialog.h"

namespace tw {

void ProjectDialog::create(Shell& shell, const QString& parentId, QWidget* parent) {
    Record blank(stream(Kind::Project));
    blank.set(field::parentProjectId, parentId);
    (new ProjectDialog(shell, blank, parent))->open();
}

void ProjectDialog::edit(Shell& shell, const Record& project, QWidget* parent) {
    (new ProjectDialog(shell, project, parent))->open();
}

ProjectDialog::ProjectDialog(Shell& shell, Record project, QWidget* parent)
    : Dialog(project.id().isEmpty() ? tr("New project") : tr("Edit project"), tr("Preview…"), parent), m_shell(shell),
      m_project(std::move(project)), m_name(lineEdit("name")),
      m_parent(new ItemPicker(shell.site, {Kind::Project}, tr("The top level, or type part of a name"))),
      m_description(new QPlainTextEdit(m_project[field::description])), m_mode(new QComboBox),
      m_samples(new QCheckBox(tr("Add Tableau's sample workbooks"))) {
    m_name->setText(m_project.name());
    m_parent->setObjectName("parent");
    showParent();
    m_description->setObjectName("description");
    m_description->setTabChangesFocus(true);
    m_description->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_description->setFixedHeight(84);
    m_mode->setObjectName("mode");
    for (const auto mode : {PermissionMode::ManagedByOwner, PermissionMode::LockedToProject,
                            PermissionMode::LockedToProjectWithoutNested}) {
        m_mode->addItem(modeLabel(mode));
    }
    m_mode->setCurrentIndex(int(modeOf(m_project)));
    QFormLayout* form = addForm();
    form->addRow(tr("Name"), m_name);
    form->addRow(tr("In"), m_parent);
    form->addRow(tr("Description"), m_description);
    form->addRow(tr("Permissions"), m_mode);
    form->addRow(QString(), m_samples);
    form->setRowVisible(m_samples, m_project.id().isEmpty());
    m_name->setFocus();
    m_name->selectAll();
    onClick(&mainButton(), [this] { preview(); });
    offerPlanCommands(*this, shell, [this] { return planner(); });
}

void ProjectDialog::showParent() {
    const QString id = m_project[field::parentProjectId];
    Record parent = findRecord(m_shell.site.database(), {Kind::Project, id});
    if (parent.isNull() && !id.isEmpty()) {
        parent = Record(stream(Kind::Project));
        parent.set(field::id, id);
        parent.set(field::name, tr("A project that is not in the cache"));
    }
    m_parent->setItem(parent);
}

ProjectEdit ProjectDialog::enteredEdit() const {
    const bool isNew = m_project.id().isEmpty();
    ProjectEdit edit;
    if (isNew || m_name->text() != m_project.name()) {
        edit.name = m_name->text();
    }
    if (m_description->document()->isModified() && m_description->toPlainText() != m_project[field::description]) {
        edit.description = m_description->toPlainText();
    }
    if (m_parent->item().isNull() && !m_parent->text().trimmed().isEmpty()) {
        throw Error(Fault::BadInput, tr("In: choose a project from the list, or leave it empty for the top level."));
    }
    if (const QString parentId = m_parent->item().isNull() ? QString("") : m_parent->item().id();
        isNew || parentId != m_project[field::parentProjectId]) {
        edit.parentId = parentId;
    }
    if (const auto mode = PermissionMode(m_mode->currentIndex()); mode != modeOf(m_project)) {
        edit.mode = mode;
    }
    return edit;
}

PlanDialog::Planner ProjectDialog::planner() const {
    const ProjectEdit edit = enteredEdit();
    if (m_name->text().trimmed().isEmpty() || !(edit.name || edit.description || edit.parentId || edit.mode)) {
        throw Error(Fault::BadInput, m_name->text().trimmed().isEmpty() ? tr("Give the project a name.")
                                                                        : tr("Nothing has been changed yet."));
    }
    return [site = &m_shell.site, project = m_project, edit,
            samples = m_samples->isChecked()](const std::stop_token& stop) {
        return project.id().isEmpty() ? planCreateProject(site, edit, samples, stop)
                                      : planUpdateProject(site, project, edit, stop);
    };
}

void ProjectDialog::preview() {
    auto* dialog = PlanDialog::openFor(m_shell, this, planner());
    connect(dialog, &PlanDialog::applied, this, [this, dialog](const Plan& plan) {
        const Step& step = plan.steps.first();
        if (step.isFine() && !step.item.id.isEmpty()) {
            m_shell.navigator.open(step.item);
        }
        // After a conflict the form's "before" is out of date.
        if (step.isFine() || (step.status == StepStatus::Conflict && !m_project.id().isEmpty())) {
            connect(dialog, &QDialog::finished, this, &QDialog::accept);
        }
    });
}

} // namespace tw
