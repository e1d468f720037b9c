#pragma once

#include "services/domain/report.h"

namespace tw {

/// Saves rows of `dictionaryReport` as one searchable HTML page that loads nothing else. `note` goes below its title.
void saveDictionaryPage(const Table& rows, const QString& path, const QString& note);

} // namespace tw
