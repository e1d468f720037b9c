#pragma once

#include "services/tableau/listing.h"

namespace tw {

/// Every definition. Throws Fault::Unavailable on a site that has no Pulse or has it switched off, and so has no
/// metrics. After any other error, they are not known.
Task<ListedRows> readPulseMetrics(Session* session, std::stop_token stop);

} // namespace tw
