#pragma once

#include "ui/tables/tables.h"

namespace tw {

/// Failed jobs by cause, above the jobs of the selected cause with their notes in full.
QWidget* makeFailuresPage(Tables& tables);

/// Tableau's list of jobs has neither their notes nor their items, so those of failed jobs are asked for while this
/// page is on show. Returns the page.
QWidget* withJobNotes(QWidget* page, OpenSite& site, Selection& selection, SyncDriver& sync);

} // namespace tw
