#pragma once

#include "services/operations/common/operation.h"
#include "ui/context/opensite.h"

#include <QWidget>

namespace tw {

/// Asks for the parameters that are not `fixed`, and then previews the plan. With nothing to ask, it goes straight to
/// the preview. The form starts with what is `suggested`, or with the values of a single `selected` item. Returns
/// the dialog that it opened.
QWidget* askForInputs(OpenSite& site, QWidget* parent, const Operation& operation, const QString& title,
                      const Inputs& fixed, const Inputs& suggested = {}, const QList<Record>& selected = {});

/// The same, with the inputs that the selected items give.
void openOperation(OpenSite& site, QWidget* parent, const Operation& operation, const MenuEntry& entry,
                   const QList<Record>& selected, const Inputs& suggested = {});

/// Publishes a Tableau file, and takes any other for a file of edits.
void openDroppedFile(OpenSite& site, QWidget* parent, const QString& file, const Record& project);

} // namespace tw
