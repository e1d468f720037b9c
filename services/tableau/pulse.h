#pragma once

#include "services/tableau/listing.h"

namespace tw {

/// Reads every metric definition. Throws Fault::Unavailable if the site has no Pulse or has it switched off, which
/// means that it has no metrics. After any other error, the metrics are unknown.
Task<ListedRows> readPulseMetrics(Session* session, std::stop_token stop);

} // namespace tw
