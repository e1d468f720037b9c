#pragma once

#include "services/cache/query.h"
#include "services/tableau/connection.h"

namespace tw {

bool isWebAddress(const QString& text);

/// The item whose page in Tableau has this address. If there is none, throws Fault::BadInput with the reason.
Record itemAtAddress(Database& database, const Connection& connection, const QString& address);

} // namespace tw
