#pragma once

// A test server that was restored from production's backup has production's ids. These functions distinguish such a
// copy from a server that has moved: with a copy, both addresses are still in use.

#include "services/core/async.h"
#include "services/tableau/connection.h"

namespace tw {

/// Whether the two addresses must be one server: the same host with or without TLS, or the same port on this computer.
bool isPlainlyOneServer(const QUrl& first, const QUrl& second);
/// Whether the two addresses resolve to the same IP address and port. That is also true of two servers behind one load
/// balancer.
Task<bool> leadToOnePlace(QUrl first, QUrl second);
/// Whether a Tableau server still answers at the former address without redirecting to the present one. It is asked
/// only for its version, which needs no secret.
Task<bool> stillAnswers(QUrl former, Connection present, Secrets secrets, std::stop_token stop);

} // namespace tw
