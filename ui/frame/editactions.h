#pragma once

#include "ui/dialogs/plandialog.h"
#include "ui/frame/shell.h"

namespace tw {

/// Registers the edits of selected content and people. They last as long as `owner`, which also parents their dialogs.
void addEditActions(Shell& shell, QWidget* owner);
void addPeopleActions(Shell& shell, QWidget* owner);

/// Registers an edit that is offered when all of the selection is of these kinds, and the spec allows it.
void addEdit(Shell& shell, QWidget* owner, ActionSpec spec, const QStringList& kinds,
             const std::function<void(const QList<Record>&)>& run);
/// Reads the rules that bear on an item from the server, and reports how that went.
void readRulesAgain(Shell& shell, QWidget* owner, const Record& item);

void addHistoryActions(Shell& shell, QWidget* owner);
/// Publishes a Tableau file, and takes any other for a file of edits.
void openDroppedFile(Shell& shell, QWidget* parent, const QString& file, const Record& project);
void askToArchive(Shell& shell, QWidget* parent, const QList<Record>& workbooks);
void askToDescribe(Shell& shell, QWidget* owner, const QList<Record>& items);
void askForOwner(Shell& shell, QWidget* owner, const QList<Record>& items);
/// Makes the person type what is deleted.
void guardDeletion(PlanDialog* dialog, const QList<Record>& items);

} // namespace tw
