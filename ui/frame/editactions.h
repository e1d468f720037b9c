#pragma once

#include "ui/frame/shell.h"

namespace tw {

/// Registers the edits of selected content and people. They last as long as `owner`, which also parents their dialogs.
void addEditActions(Shell& shell, QWidget* owner);
void addPeopleActions(Shell& shell, QWidget* owner);

/// Registers an edit that is offered when all of the selection is of these kinds.
void addEdit(Shell& shell, QWidget* owner, ActionSpec spec, const QStringList& kinds,
             const std::function<void(const QList<Record>&)>& run);
/// Reads the rules that bear on an item from the server, and reports how that went.
void readRulesAgain(Shell& shell, QWidget* owner, const Record& item);

} // namespace tw
