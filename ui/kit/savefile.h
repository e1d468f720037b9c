#pragma once

#include <QDir>
#include <QWidget>

#include <functional>

namespace tw {

/// The person's downloads, or else their home.
QDir usualFolder();

/// Asks where to save, and calls back with the path. `kinds` are filters such as "CSV (*.csv)"; the chosen one gives a
/// name that has no suffix its own.
void askWhereToSave(QWidget* parent, const QString& name, const QStringList& kinds,
                    const std::function<void(const QString& path)>& onChosen);

} // namespace tw
