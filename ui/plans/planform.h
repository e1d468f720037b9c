#pragma once

#include "ui/kit/formdialog.h"
#include "ui/plans/plandialog.h"

namespace tw {

/// Asks for a few values, and then previews the plan that they make. It closes once that has been applied.
class PlanForm : public FormDialog {
    Q_OBJECT

public:
    PlanForm(OpenSite& site, const QString& title, QWidget* parent);

    /// Like the fields of any form. Projects alone are offered as a tree.
    std::function<Record()> addItem(const QString& name, const QString& label, const Kinds& kinds,
                                    const Record& value = {});
    /// Opens it. `make` runs on the main button; what it throws is shown.
    void openWith(const std::function<PlanDialog::Planner()>& make);

private:
    OpenSite& m_site;
};

} // namespace tw
