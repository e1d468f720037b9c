#pragma once

#include <QWidget>

namespace tw {

/// Sets the page of the manual that explains a widget and its children, such as "changing.md" or "window.md#settings".
void setManualPage(QWidget* widget, const QString& page);
/// Opens the built-in manual at the page that is set for the widget or for its nearest ancestor.
void showManualFor(QWidget* widget);

} // namespace tw
