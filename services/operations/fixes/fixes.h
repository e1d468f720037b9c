#pragma once

#include "services/audit/audit.h"
#include "services/operations/common/operation.h"
#include "services/operations/fixes/stillfound.h"

namespace tw {

/// The parameter by which a fix takes the items that were found.
inline const QString findingsInput = "ID";

/// The operation that fixes the findings of an audit rule.
struct Fix {
    /// The text of the button, such as "Archive…".
    QString label;
    /// The operation's steps carry the premise that the audit still finds their items.
    Operation operation;
};

/// Returns the fix for the audit rule, or nothing if it has none.
std::optional<Fix> fixFor(const Catalog& catalog, const FindingReason& reason);
QList<Record> itemsOf(Database& database, const QList<Finding>& findings);

} // namespace tw
