#pragma once

#include "ui/context/opensite.h"

namespace tw {

/// Opens the form that sets up a new team after the pattern of a project, which may be selected already.
void openTeamForm(OpenSite& site, QWidget* parent, const QList<Record>& selected);

} // namespace tw
