#pragma once

#include <QIcon>
#include <QLabel>

// The colour that the administrator has picked for a site, so that a test site is not taken for production.
namespace tw {

/// For one of `siteColours`, or none.
QColor siteColour(const QString& name);
QIcon siteDot(const QString& colour);
/// White text on that colour.
QLabel* siteChip(const QString& text, const QString& colour);

} // namespace tw
