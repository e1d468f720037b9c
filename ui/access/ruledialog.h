#pragma once

#include "services/access/model.h"
#include "services/domain/rules.h"
#include "ui/dialogs/formdialog.h"

#include <QComboBox>
#include <QGridLayout>

namespace tw {

/// One grantee's rules on an item, or in a project's defaults: each capability allowed, denied or unspecified.
class RuleDialog : public FormDialog {
    Q_OBJECT

public:
    /// Under a lock, or for a view of a workbook with tabs, it opens on the item that holds the rules.
    static void edit(Shell& shell, const Record& item, const Record& grantee, QWidget* parent);

private:
    static void openOnHolder(Shell& shell, const AccessModel& model, const Record& item, const Record& grantee,
                             QWidget* parent);
    RuleDialog(Shell& shell, const Record& holder, Rules rules, const QString& scope, const Record& grantee,
               QWidget* parent);

    void showCapabilities();
    RuleKey keyFor(const QString& capability) const;
    Rules enteredChange() const;

    Kind m_kind;
    Rules m_rules;
    std::function<QString()> m_scope = [] { return ownScope; };
    std::function<Record()> m_grantee;
    QGridLayout* m_grid;
    QMap<QString, QComboBox*> m_modes;
};

} // namespace tw
