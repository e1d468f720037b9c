#pragma once

#include "ui/context/selection.h"
#include "ui/kit/actions.h"

namespace tw {

/// By the id of a menu entry: the forms that are better to use than one made from the declaration.
using HandBuiltForms = QHash<QString, std::function<void(OpenSite&, QWidget* parent, const QList<Record>& selected)>>;

/// Registers the menu entries that the operations declare, and Undo. They last as long as `owner`, which also parents
/// their dialogs.
void addOperationActions(OpenSite& site, Actions& actions, Selection& selection, const HandBuiltForms& forms,
                         QWidget* owner);

} // namespace tw
