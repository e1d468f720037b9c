#pragma once

#include <QIcon>
#include <QLabel>

// The colour that the administrator has picked for a site, so that a test site is not taken for production.
namespace tw {

/// The colour for a name in `siteColours`. Any other name gives grey.
QColor siteColour(const QString& name);
QIcon siteDot(const QString& colour);
/// A label with white text on the site's colour.
QLabel* siteChip(const QString& text, const QString& colour);

} // namespace tw
