#pragma once

#include "services/access/model.h"
#include "services/cache/store.h"
#include "services/domain/rules.h"

namespace tw {

// Converts rules to the cache's form: a row of the permissions stream for each scope and user or group.

QList<Record> recordsOf(const Rules& rules);
/// Replaces the item's rules in the cache.
void putRules(Store& store, const ItemRef& item, const Rules& rules);
/// Reads an item's rules straight from the cache, for an item that is in no access model.
Rules cachedRulesOf(Database& database, const QString& id);
/// The capabilities that appear in any cached rule.
QStringList capabilitiesInUse(Database& database);
/// Drops the cached rules of items that now take theirs from a locked project or a tabbed workbook, since Tableau has
/// overwritten them.
void forgetOverwrittenRules(Store& store);

} // namespace tw
