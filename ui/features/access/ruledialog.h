#pragma once

#include "services/access/model.h"
#include "services/domain/rules.h"
#include "ui/plans/planform.h"

#include <QComboBox>
#include <QGridLayout>

namespace tw {

/// One grantee's rules on an item, or in a project's defaults: each capability allowed, denied or unspecified.
class RuleDialog : public PlanForm {
    Q_OBJECT

public:
    /// Under a lock, or for a view of a workbook with tabs, it opens on the item that holds the rules.
    static void edit(OpenSite& site, const Record& item, const ItemRef& grantee, QWidget* parent);

private:
    /// What the dialog starts from.
    struct Start {
        Record holder;
        /// Null if they have not been read.
        std::shared_ptr<const Rules> rules;
        AccessModel::Source source;
        Record grantee;
        QString note;
    };

    static Start read(Database& database, const Record& item, const ItemRef& grantee);
    RuleDialog(OpenSite& site, const Start& start, QWidget* parent);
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
