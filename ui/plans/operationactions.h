#pragma once

#include "ui/context/selection.h"
#include "ui/kit/actions.h"

namespace tw {

/// Custom forms, by the id of their menu entry. Each replaces the form that would be generated from the operation's
/// parameters.
using HandBuiltForms = QHash<QString, std::function<void(OpenSite&, QWidget* parent, const QList<Record>& selected)>>;

/// Registers the menu entries that the operations declare, and Undo. They last as long as `owner`, which also parents
/// their dialogs.
void addOperationActions(OpenSite& site, Actions& actions, Selection& selection, const HandBuiltForms& forms,
                         QWidget* owner);

} // namespace tw
