#pragma once

#include "ui/frame/shell.h"
#include "ui/widgets/dataview.h"

#include <QDir>
#include <QWidget>

namespace tw {

/// The person's downloads, or else their home.
QDir usualFolder();

/// Asks where to save, and calls back with the path. `kinds` are filters such as "CSV (*.csv)"; the chosen one gives a
/// name that has no suffix its own.
void askWhereToSave(QWidget* parent, const QString& name, const QStringList& kinds,
                    const std::function<void(const QString& path)>& onChosen);

/// Runs `write`, which returns its number of rows, off the GUI thread, and reports how it went.
void saveRows(Shell& shell, QWidget* owner, const QString& path,
              const std::function<qint64(Database&, const QString&)>& write, const QString& caveat);

/// Asks where to save the rows of a table, as they are now.
void askToExport(Shell& shell, QWidget* owner, const DataView& table);

} // namespace tw
