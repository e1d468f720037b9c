#pragma once

#include <QMenu>

namespace tw {

/// Puts a search box above the entries that the menu has now. Typing narrows them, and Enter chooses the first.
void makeSearchable(QMenu* menu, const QString& placeholder);

} // namespace tw
