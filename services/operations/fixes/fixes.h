#pragma once

#include "services/audit/audit.h"
#include "services/operations/common/operation.h"
#include "services/operations/fixes/stillfound.h"

namespace tw {

/// The parameter by which a fix takes the items that were found.
inline const QString findingsInput = "ID";

/// What mends the findings of an audit rule.
struct Fix {
    /// "Archive…".
    QString label;
    /// Its steps carry the premise that the rule still finds their items.
    Operation operation;
};

/// Nothing if the rule has none.
std::optional<Fix> fixFor(const Catalog& catalog, const FindingReason& reason);
QList<Record> itemsOf(Database& database, const QList<Finding>& findings);

} // namespace tw
