#pragma once

#include "services/domain/report.h"
#include "services/tableau/session.h"

namespace tw {

/// Tries each read-only API call once, on a few rows, and reports where the replies differ from what is expected. The
/// columns are check, result (ok, differs, unavailable, failed, skipped or untried), milliseconds and detail. The
/// report holds no names, ids, addresses or secrets. It is incomplete if any check differs or failed. Throws if it
/// cannot sign in.
Task<Report> examineSite(Session* session, std::stop_token stop);
/// Turns a table with `checkColumns` into a report with a summary.
Report summarizeChecks(const Table& checks);

Columns checkColumns();

} // namespace tw
