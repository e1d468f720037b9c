#pragma once

// A test server that was restored from production's backup has production's ids. It is told from a server that has
// moved by both addresses being in use.

#include "services/core/async.h"
#include "services/tableau/connection.h"

namespace tw {

/// Whether the two can only be one server: the same host with or without TLS, or the same port of this computer.
bool isPlainlyOneServer(const QUrl& first, const QUrl& second);
/// Whether the two lead to the same port of one IP address. Two servers behind one load balancer do as well.
Task<bool> leadToOnePlace(QUrl first, QUrl second);
/// Whether a Tableau answers at the former address, and does not send its callers on to the present one. It is asked
/// only for its version, which needs no secret.
Task<bool> stillAnswers(QUrl former, Connection present, Secrets secrets, std::stop_token stop);

} // namespace tw
