#pragma once

#include "services/site/site.h"

namespace tw {

/// Reads the rules that these items hold into the cache.
Task<> readRulesOfAll(Site* site, QList<ItemRef> items, std::stop_token stop);
/// Reads the rules that bear on an item: its own or its lock's, its projects', and a workbook's views'.
Task<> refreshRules(Site* site, ItemRef item, std::stop_token stop);
/// After these items were made, moved, locked or unlocked: forgets the rules that Tableau overwrote, and reads those
/// that count from now on. Does nothing if permissions were never synced.
Task<> settleRules(Site* site, QStringList ids, std::stop_token stop);

} // namespace tw
