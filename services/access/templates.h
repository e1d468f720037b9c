#pragma once

#include "services/cache/database.h"
#include "services/domain/rules.h"

namespace tw {

/// Tableau's permission templates for one user or group. The API has no templates, so their capabilities are set one by
/// one.
class RuleTemplates {
public:
    RuleTemplates() = default;
    /// A capability that only some releases or sites have is included in a template only if a cached rule uses it.
    explicit RuleTemplates(Database& database);

    /// The names of the templates: "none", then "view" and the more permissive ones, then "denied".
    static QStringList namesFor(Kind kind);
    static QString labelOf(const QString& name);
    /// Templates leave Project Leader as it is.
    static bool decide(const QString& capability) { return !capability.endsWith("ProjectLeader"); }

    /// Returns `rules` with that row set to the template. `kind` is the kind of item
    /// that the row's scope applies to. Throws Fault::BadInput if that kind has no such template.
    Rules applied(Rules rules, const QString& rowId, Kind kind, const QString& name) const;
    /// The name of the template that the row matches. Empty if none does.
    QString nameOf(const Rules& rules, const QString& rowId, Kind kind) const;

private:
    QStringList m_inUse;
};

} // namespace tw
