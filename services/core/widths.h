#pragma once

#include <QList>

namespace tw {

/// Widens columns from `widths` towards `wanted` with the room that is left, evenly, so that those which need little
/// get all they need.
void shareRoom(QList<int>& widths, const QList<int>& wanted, int room);

} // namespace tw
