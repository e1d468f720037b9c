#pragma once

#include "services/cache/database.h"
#include "services/domain/kind.h"

namespace tw {

enum class Quoting { InASentence, OnItsOwn };

/// A column's value as a person knows it: an owner's name, a project's path, a role's label.
QString shownValue(Database& database, Kind kind, const QString& key, const QString& value,
                   Quoting quoting = Quoting::InASentence);

} // namespace tw
