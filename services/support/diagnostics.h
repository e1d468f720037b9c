#pragma once

#include "services/cache/database.h"
#include "services/tableau/connection.h"

namespace tw {

// Text for a bug report. It is made only of versions, counts, states and error codes, so it holds no secret, name or
// address.

QString describeProgram();
QString describeSite(Database& database, const Connection& connection);

} // namespace tw
