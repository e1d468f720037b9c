#pragma once

#include "app/demo/content.h"

// What the demo site makes up for an item when asked. The same item always gets the same.
namespace tw::demo {

/// A small dashboard, as PNG.
QByteArray thumbnailOf(const Item& item);

/// One page with its name.
QByteArray pdfOf(const Item& view);
QByteArray crosstabOf(const Item& view);
/// CSV as Tableau writes it. `filters` holds the values allowed for a field; an unknown field is ignored.
QByteArray dataOf(const Item& view, const QMap<QString, QStringList>& filters);

/// One day of the activity log, an event a line.
QByteArray activityOf(Content& content, const QDate& day);

} // namespace tw::demo
