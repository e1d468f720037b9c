#pragma once

#include "models/display.h"

#include <QColor>
#include <QIcon>

namespace tw {

enum class Theme { System, Light, Dark };

/// Sets the application's palette and style sheet.
void applyTheme(Theme theme);

/// A colour of the current theme, by its name in resources/style.qss.
QColor themeColour(const QString& name);
QColor toneColour(Tone tone);
bool isDarkTheme();

/// A Bootstrap icon listed in resources/icons/bootstrap.txt, drawn in the current theme's colour of that name.
QIcon themeIcon(const QString& name, const QString& colour = "muted");

/// The icon of a kind of item, in the colour of that kind.
QIcon itemIcon(const QString& name);
/// The name of the theme colour that `itemIcon` uses for an icon.
QString itemColour(const QString& icon);

QIcon applicationIcon();

} // namespace tw
