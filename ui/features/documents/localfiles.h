#pragma once

#include "ui/kit/actions.h"

// Looking at files on this computer, which needs no site.
namespace tw {

/// Whether they are one or two workbook or data source files.
bool canLookAt(const QStringList& paths);
/// Shows what one holds, or what differs between two. The one that was changed first is taken for the old one.
void lookAt(QStringList paths, QWidget* parent);
void addLocalFileActions(Actions& actions, QWidget* owner);

} // namespace tw
