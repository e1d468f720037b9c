#pragma once

#include "ui/tables/tables.h"

namespace tw {

/// Registers the action that narrows the list of users to a pasted list, so that any other action can take them all.
void addPeopleActions(OpenSite& site, Actions& actions, Navigator& navigator, QWidget* owner);
/// The users who were warned that they will lose their licence, and what became of each.
QWidget* makeWarnedPage(OpenSite& site, Tables& tables);

} // namespace tw
