#pragma once

#include "app/demo/content.h"

namespace tw::demo {

constexpr const char* siteName = "Larkspur Outfitters";
constexpr const char* siteUrl = "larkspur";
constexpr const char* adminName = "admin@larkspur.example";

/// The site of a made-up retailer. The same seed gives the same site, dated from today.
Content makeCompany(int workbooks, quint32 seed, bool cloud);
/// Gives the site's projects and content their permissions.
void grantAccess(Content& content, quint32 seed);

/// What colleagues did over a weekend: some harmless edits, and six that need attention.
void letAWeekendPass(Content& content);
/// Part of `makeCompany`: an expired password, and alerts, labels, collections and virtual connections.
void addTroubles(Content& content);

} // namespace tw::demo
