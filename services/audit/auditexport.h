#pragma once

#include "services/audit/audit.h"

namespace tw {

/// Chooses the format by the file's extension: xlsx with a tab for each audit, one self-contained HTML page, or
/// otherwise CSV. Returns the number of findings.
qint64 exportAudit(const QList<AuditResult>& results, const QString& title, const QString& path);
/// Writes a file with that suffix for each owner who has findings. Returns a row for each file: file, owner_id,
/// owner_name, row_count.
Table exportAuditPerOwner(const QList<AuditResult>& results, const QString& folder, const QString& suffix);

} // namespace tw
