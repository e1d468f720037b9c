#pragma once

#include "services/domain/report.h"
#include "services/tableau/session.h"

namespace tw {

/// Tries each call that reads, once and on a few rows, and reports where the replies differ from what is expected:
/// check, result (ok, differs, unavailable, failed, skipped or untried), milliseconds, detail. It holds no names, ids,
/// addresses or secrets. It is incomplete if any differs or failed. Throws if it cannot sign in.
Task<Report> examineSite(Session* session, std::stop_token stop);
/// Rows of that sort, as a report.
Report summarizeChecks(const Table& checks);

Columns checkColumns();

} // namespace tw
