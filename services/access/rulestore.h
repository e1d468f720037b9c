#pragma once

#include "services/access/model.h"
#include "services/cache/store.h"
#include "services/domain/rules.h"

namespace tw {

// Rules in the cache: a row of the permissions stream for each scope and grantee.

QList<Record> recordsOf(const Rules& rules);
/// Stores what an item holds now.
void putRules(Store& store, const ItemRef& item, const Rules& rules);
/// For an item that no access model has.
Rules cachedRulesOf(Database& database, const QString& id);
/// Those that any cached rule names.
QStringList capabilitiesInUse(Database& database);
/// Drops the rules of items that have come under a lock or into a workbook's tabs, since Tableau has overwritten those.
void forgetOverwrittenRules(Store& store);

} // namespace tw
