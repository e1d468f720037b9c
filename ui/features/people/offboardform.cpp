#include "ui/features/people/offboardform.h"

#include "services/operations/catalog/catalog.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/plans/planform.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace tw {
namespace {

/// Rows of a project and its successor.
class SuccessorsByProject : public QWidget {
public:
    explicit SuccessorsByProject(OpenSite& site) : m_site(site) {
        QPushButton* add = button("addSuccessor", Tr::tr("Add a different successor for a project"));
        m_rows = column(this, {panel(row({add, nullptr}))});
        m_rows->setSpacing(6);
        connect(add, &QPushButton::clicked, this, &SuccessorsByProject::addRow);
    }

    /// The filled-in rows, each as "PROJECT=USER".
    QStringList places() const {
        QStringList places;
        for (const auto& [projectPicker, userPicker] : m_pickers) {
            const Record project = pickedIn(*projectPicker, Tr::tr("Project"));
            const Record user = pickedIn(*userPicker, Tr::tr("Successor"));
            if (project.isNull() != user.isNull()) {
                throw Error(Fault::BadInput, Tr::tr("Choose both a project and its successor, or clear that row."));
            }
            if (!project.isNull()) {
                places << project.id() + '=' + user.id();
            }
        }
        return places;
    }

private:
    void addRow() {
        auto* project = new ItemPicker(m_site, {Kind::Project}, Tr::tr("A project, with its nested projects"));
        auto* user = new ItemPicker(m_site, {Kind::User}, Tr::tr("Successor for that project"));
        project->setObjectName("place" + QString::number(m_pickers.size()));
        user->setObjectName("heir" + QString::number(m_pickers.size()));
        m_rows->insertWidget(int(m_pickers.size()), panel(row({project, plainLabel("→"), user})));
        m_pickers.emplace_back(project, user);
        project->setFocus();
    }

    OpenSite& m_site;
    QVBoxLayout* m_rows = nullptr;
    QList<std::pair<ItemPicker*, ItemPicker*>> m_pickers;
};

} // namespace

void openOffboardForm(OpenSite& site, QWidget* parent, const QList<Record>& selected) {
    auto* form = new PlanForm(site, Tr::tr("Offboard %1").arg(namesOf(selected)), parent);
    form->setMinimumWidth(600);
    setManualPage(form, "offboarding.md");
    const auto successor = form->addItem("successor", Tr::tr("Successor"), {Kind::User});
    auto* byProject = new SuccessorsByProject(site);
    form->addField("byProject", {}, byProject);
    const auto home = form->addOptionalItem("personalTo", Tr::tr("Personal workbooks"), {Kind::Project},
                                            Tr::tr("Optional: a project to move their personal space's workbooks to"));
    const auto subscriptions = form->addFlag("subscriptions", Tr::tr("Give their subscriptions to the successor"));
    const auto remove = form->addFlag("remove", Tr::tr("Then remove them from the site, instead of unlicensing them"));
    form->addNote(Tr::tr(
        "Their projects, workbooks, data sources, flows, virtual connections, custom views and alerts are transferred "
        "to the successor. Tableau drops embedded passwords when the owner changes, so the preview asks for them."));
    form->openWith(catalog()["offboard"], [=] {
        return Inputs()
            .set(input::users, selected)
            .set(input::destination, asPicked(successor()))
            .set(input::heirsByProject, byProject->places())
            .set(input::personalTo, asPicked(home()))
            .set(input::withSubscriptions, subscriptions())
            .set(input::remove, remove());
    });
}

} // namespace tw
