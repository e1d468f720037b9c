#pragma once

#include "services/cache/query.h"
#include "services/tableau/connection.h"

namespace tw {

bool isWebAddress(const QString& text);

/// The item whose page in Tableau has this address. Throws Fault::BadInput, saying why there is none.
Record itemAtAddress(Database& database, const Connection& connection, const QString& address);

} // namespace tw
