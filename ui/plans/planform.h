#pragma once

#include "services/operations/common/operation.h"
#include "ui/kit/formdialog.h"
#include "ui/plans/plandialog.h"

namespace tw {

class ItemPicker;

/// Asks for a few values, and then previews the plan that they make. It closes once that has been applied.
class PlanForm : public FormDialog {
    Q_OBJECT

public:
    PlanForm(OpenSite& site, const QString& title, QWidget* parent);

    /// Like the fields of any form. Projects alone are offered as a tree.
    std::function<Record()> addItem(const QString& name, const QString& label, const Kinds& kinds,
                                    const Record& value = {});
    /// What it reads is null while the field is empty.
    std::function<Record()> addOptionalItem(const QString& name, const QString& label, const Kinds& kinds,
                                            const QString& placeholder);
    std::function<QList<Record>()> addItems(const QString& name, const QString& label, const Kinds& kinds);
    /// Opens it. `make` runs on the main button; what it throws is shown.
    void openWith(const std::function<PlanDialog::Planner()>& make, const CommandMaker& commands);

    /// The same, for the plan that an operation makes of these inputs.
    void openWith(const Operation& operation, const std::function<Inputs()>& read);

private:
    OpenSite& m_site;
};

PlanDialog::Planner plannerFor(OpenSite& site, const Operation& operation, const Inputs& inputs);
/// With the name by which a picker showed the item, which must still name it when the plan is applied. None if it is
/// null.
QList<ChosenItem> asPicked(const Record& item);
/// Null if the picker is empty. Throws Fault::BadInput if it holds a text that is no choice.
Record pickedIn(const ItemPicker& picker, const QString& label);

} // namespace tw
