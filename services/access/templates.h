#pragma once

#include "services/cache/database.h"
#include "services/domain/rules.h"

namespace tw {

/// Tableau's templates for one grantee's rule. Its API has none, so their capabilities are written one by one.
class RuleTemplates {
public:
    RuleTemplates() = default;
    /// A capability that only some releases or sites have is in a template only if a cached rule names it.
    explicit RuleTemplates(Database& database);

    /// From "none" over "view" up, and then "denied".
    static QStringList namesFor(Kind kind);
    static QString labelOf(const QString& name);

    /// The rules with that grantee's equal to the template. A project leader stays one. `kind` is what the scope is
    /// about. Throws Fault::BadInput if it has no such template.
    Rules applied(Rules rules, const QString& rowId, Kind kind, const QString& name) const;
    /// The template that the grantee's rule equals. Empty if none does.
    QString nameOf(const Rules& rules, const QString& rowId, Kind kind) const;

private:
    QStringList m_inUse;
};

} // namespace tw
