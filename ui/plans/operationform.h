#pragma once

#include "services/operations/common/operation.h"
#include "ui/context/opensite.h"

#include <QWidget>

namespace tw {

/// Asks for the parameters that are not `fixed`, and then previews the plan. With nothing to ask, it goes straight to
/// the preview. The form starts with the `suggested` values, or with those of a single `selected` item. Returns the
/// dialog that it opened.
QWidget* askForInputs(OpenSite& site, QWidget* parent, const Operation& operation, const QString& title,
                      const Inputs& fixed, const Inputs& suggested = {}, const QList<Record>& selected = {});

/// Like `askForInputs`, for a menu entry. The selected items provide the inputs that they can.
void openOperation(OpenSite& site, QWidget* parent, const Operation& operation, const MenuEntry& entry,
                   const QList<Record>& selected, const Inputs& suggested = {});

/// Offers to publish a dropped Tableau file. Any other file is treated as a file of edits, and its plan is previewed.
void openDroppedFile(OpenSite& site, QWidget* parent, const QString& file, const Record& project);

} // namespace tw
