#pragma once

namespace tw {

/// Gives the system back what large, passing work has freed. Only glibc keeps it otherwise.
void returnFreeMemory();

} // namespace tw
