#pragma once

#include "ui/context/opensite.h"

namespace tw {

/// Opens the form that offboards the selected users.
void openOffboardForm(OpenSite& site, QWidget* parent, const QList<Record>& selected);

} // namespace tw
