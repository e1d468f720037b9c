#pragma once

#include <QList>

namespace tw {

/// Widens columns from `widths` towards `wanted`, sharing the unused part of `room` evenly. Columns that need only a
/// little more reach their full width.
void shareRoom(QList<int>& widths, const QList<int>& wanted, int room);

} // namespace tw
