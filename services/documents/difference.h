#pragma once

#include "services/documents/document.h"
#include "services/domain/report.h"

namespace tw {

/// Compares two documents, with a row for each thing that was added or removed, and for each column that changed.
/// `description` puts the row into words. Rows about user filters and data source filters come first, then removed or
/// hidden sheets, then connections. The caveat names the parts of the XML that differ but get no row.
Report differenceOf(const Document& before, const Document& after);

/// Text for a preview: the summary, every row about those filters, sheets and connections, and the first few other
/// rows.
QString describeDifference(const Document& before, const Document& after);

} // namespace tw
