#pragma once

#include "app/demo/content.h"

// Sample content that the demo site generates for an item on request. The same item always gets the same content.
namespace tw::demo {

/// A small dashboard, as PNG.
QByteArray thumbnailOf(const Item& item);

/// A one-page PDF with the view's name.
QByteArray pdfOf(const Item& view);
QByteArray crosstabOf(const Item& view);

/// One day of the activity log, with one event on each line.
QByteArray activityOf(Content& content, const QDate& day);

} // namespace tw::demo
