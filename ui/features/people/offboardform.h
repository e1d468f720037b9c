#pragma once

#include "ui/context/opensite.h"

namespace tw {

/// For one selected user.
void openOffboardForm(OpenSite& site, QWidget* parent, const QList<Record>& selected);

} // namespace tw
