#pragma once

#include <QDir>
#include <QWidget>

#include <functional>

namespace tw {

/// The user's Downloads folder, or their home folder if there is none.
QDir usualFolder();

/// Asks where to save, and calls back with the path. `kinds` are filters such as "CSV (*.csv)". A name without a suffix
/// gets that of the chosen filter.
void askWhereToSave(QWidget* parent, const QString& name, const QStringList& kinds,
                    const std::function<void(const QString& path)>& onChosen);

} // namespace tw
