#pragma once

#include "services/audit/audit.h"

namespace tw {

/// By the file's name: xlsx with a sheet for each rule, one self-contained HTML page, or else CSV. Returns the number
/// of findings.
qint64 exportAudit(const QList<AuditResult>& results, const QString& title, const QString& path);
/// A file of that suffix for each owner who has findings. A row for each: file, owner_id, owner_name, row_count.
Table exportAuditPerOwner(const QList<AuditResult>& results, const QString& folder, const QString& suffix);

} // namespace tw
