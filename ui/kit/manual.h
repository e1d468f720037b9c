#pragma once

#include <QWidget>

namespace tw {

/// Says which page of the manual explains a widget and all in it: "changing.md", or "window.md#settings".
void setManualPage(QWidget* widget, const QString& page);
/// Opens the manual, which is built into the program, at the page of the widget or of the nearest one around it.
void showManualFor(QWidget* widget);

} // namespace tw
