#pragma once

#include "services/documents/document.h"
#include "services/domain/report.h"

namespace tw {

/// A row for each thing that was added or removed, and for each column that changed. Its `description` says it in
/// words.
Report differenceOf(const Document& before, const Document& after);

/// For a preview: the summary and the first of the descriptions.
QString describeDifference(const Report& difference);

/// The fields and sets that the first data source has, and the second lacks.
QList<Document::Field> fieldsLost(const Document& before, const Document& after);

} // namespace tw
