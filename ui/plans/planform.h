#pragma once

#include "services/operations/common/operation.h"
#include "ui/kit/formdialog.h"
#include "ui/plans/plandialog.h"

namespace tw {

class ItemPicker;

/// A form that asks for a few values, and then previews the plan made from them. It closes once that plan has been
/// applied.
class PlanForm : public FormDialog {
    Q_OBJECT

public:
    PlanForm(OpenSite& site, const QString& title, QWidget* parent);

    /// Adds a required item field and returns its reader, as `Fields` does. If only projects can be chosen, they are
    /// shown as a tree.
    std::function<Record()> addItem(const QString& name, const QString& label, const Kinds& kinds,
                                    const Record& value = {});
    /// Adds an optional item field. Its reader returns null while the field is empty.
    std::function<Record()> addOptionalItem(const QString& name, const QString& label, const Kinds& kinds,
                                            const QString& placeholder);
    std::function<QList<Record>()> addItems(const QString& name, const QString& label, const Kinds& kinds);
    /// Opens the form. The main button calls `make`, and any error that it throws is shown in the form.
    void openWith(const std::function<PlanDialog::Planner()>& make, const CommandMaker& commands);

    /// Opens the form. The main button previews the operation's plan for the inputs that `read` returns.
    void openWith(const Operation& operation, const std::function<Inputs()>& read);

private:
    OpenSite& m_site;
};

PlanDialog::Planner plannerFor(OpenSite& site, const Operation& operation, const Inputs& inputs);
/// Pairs an item with the name that the picker showed, which must still refer to that item when the plan is applied.
/// Returns an empty list for a null item.
QList<ChosenItem> asPicked(const Record& item);
/// The picker's item, or null if the field is empty. Throws Fault::BadInput if the user typed a text but chose no item.
Record pickedIn(const ItemPicker& picker, const QString& label);

} // namespace tw
