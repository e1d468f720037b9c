#include "ui/plans/planform.h"

#include "services/operations/catalog/catalog.h"
#include "ui/forms/itempicker.h"
#include "ui/forms/itemspicker.h"
#include "ui/forms/projectpicker.h"
#include "ui/kit/manual.h"

namespace tw {

PlanForm::PlanForm(OpenSite& site, const QString& title, QWidget* parent)
    : FormDialog(title, parent, tr("Preview…")), m_site(site) {
    setManualPage(this, "changing.md");
}

std::function<Record()> PlanForm::addItem(const QString& name, const QString& label, const Kinds& kinds,
                                          const Record& value) {
    if (kinds == Kinds{Kind::Project}) {
        auto* tree = new ProjectPicker(m_site, ProjectPicker::TopLevel::NotOffered, value.id());
        addField(name, label, tree);
        return [tree, label, value] {
            const Record project = tree->chosenId(label) == value.id() ? value : tree->chosenProject(label);
            if (project.isNull()) {
                throw Error(Fault::BadInput, tr("%1: that project no longer exists. Choose another.").arg(label));
            }
            return project;
        };
    }
    auto* picker = new ItemPicker(m_site, kinds, tr("Type part of the name"));
    picker->setItem(value);
    addField(name, label, picker);
    return [picker, label] {
        if (picker->item().isNull()) {
            throw Error(Fault::BadInput, tr("%1: type part of a name, and choose from the list.").arg(label));
        }
        return picker->item();
    };
}

std::function<Record()> PlanForm::addOptionalItem(const QString& name, const QString& label, const Kinds& kinds,
                                                  const QString& placeholder) {
    auto* picker = new ItemPicker(m_site, kinds, placeholder);
    addField(name, label, picker);
    return [picker, label] { return pickedIn(*picker, label); };
}

std::function<QList<Record>()> PlanForm::addItems(const QString& name, const QString& label, const Kinds& kinds) {
    auto* list = new ItemsPicker(m_site, kinds);
    addField(name + "List", label, list);
    list->picker().setObjectName(name);
    return [list, label] {
        pickedIn(list->picker(), label);
        return list->items();
    };
}

void PlanForm::openWith(const Operation& operation, const std::function<Inputs()>& read) {
    openWith([&site = m_site, operation, read] { return plannerFor(site, operation, read()); },
             operation.command.isEmpty() ? CommandMaker()
                                         : [operation, read] { return operation.commandLines(read()); });
}

void PlanForm::openWith(const std::function<PlanDialog::Planner()>& make, const CommandMaker& commands) {
    if (commands) {
        PlanDialog::offerCommands(*this, m_site, commands);
    }
    onClick(&mainButton(), [this, make] { PlanDialog::openFor(m_site, this, make())->thenClose(this); });
    openInPlace();
}

PlanDialog::Planner plannerFor(OpenSite& site, const Operation& operation, const Inputs& inputs) {
    return [&site, operation, inputs](const std::stop_token& stop) {
        return planForPreview(&site, operation, inputs, stop);
    };
}

QList<ChosenItem> asPicked(const Record& item) {
    if (item.isNull()) {
        return {};
    }
    return {{item, item[field::path].isEmpty() ? item.name() : '/' + item[field::path]}};
}

Record pickedIn(const ItemPicker& picker, const QString& label) {
    if (picker.item().isNull() && !picker.text().trimmed().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("%1: choose from the list, or clear the field.").arg(label));
    }
    return picker.item();
}

} // namespace tw
