#pragma once

#include "ui/plans/operationactions.h"
#include "ui/tables/tables.h"

namespace tw {

class PolicyFile;

/// The forms that schedule a refresh, and change a schedule.
HandBuiltForms taskForms();
/// Runs by hour of the week, as bars that each open their tasks.
QWidget* makeLoadChart(OpenSite& site, Navigator& navigator);
/// What is refreshed and never opened, above what is opened and out of date.
QWidget* makeRefreshUsePage(Tables& tables, PolicyFile& policy);

} // namespace tw
