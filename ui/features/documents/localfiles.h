#pragma once

#include "ui/kit/actions.h"

// Looking at files on this computer, which needs no site.
namespace tw {

/// Whether the paths are one or two workbook or data source files.
bool canLookAt(const QStringList& paths);
/// Shows the contents of one file, or the differences between two. The file that was modified earlier is treated as the
/// old one.
void lookAt(QStringList paths, QWidget* parent);
void addLocalFileActions(Actions& actions, QWidget* owner);

} // namespace tw
