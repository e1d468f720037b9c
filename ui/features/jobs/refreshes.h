#pragma once

#include "ui/plans/operationactions.h"
#include "ui/tables/tables.h"

namespace tw {

/// The forms that schedule a refresh, and change a schedule.
HandBuiltForms taskForms();
/// A bar chart of the scheduled refreshes in each hour of the week. Clicking a bar lists its tasks.
QWidget* makeLoadChart(OpenSite& site, Navigator& navigator);
void openNewTask(OpenSite& site, QWidget* parent, const QList<Record>& selected);
void openReschedule(OpenSite& site, QWidget* parent, const QList<Record>& tasks);

} // namespace tw
