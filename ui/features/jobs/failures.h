#pragma once

#include "ui/tables/tables.h"

namespace tw {

/// Failed jobs by cause, above the jobs of the selected cause with their notes in full.
QWidget* makeFailuresPage(Tables& tables);

/// Tableau's list of jobs includes neither their notes nor their items. This fetches both for failed jobs while `page`
/// is visible. Returns `page`.
QWidget* withJobNotes(QWidget* page, OpenSite& site, Selection& selection, SyncDriver& sync);

} // namespace tw
