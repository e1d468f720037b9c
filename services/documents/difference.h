#pragma once

#include "services/documents/document.h"
#include "services/domain/report.h"

namespace tw {

/// A row for each thing that was added or removed, and for each column that changed. Its `description` says it in
/// words. Rows about user filters and data source filters come first, then sheets that go, then connections. The caveat
/// names the parts in which the XML differs without a row.
Report differenceOf(const Document& before, const Document& after);

/// For a preview: the summary, all rows of those three kinds, and the first of the others.
QString describeDifference(const Document& before, const Document& after);

} // namespace tw
