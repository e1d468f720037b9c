#pragma once

namespace tw {

/// Returns freed heap memory to the system after a large piece of work. Only glibc needs this.
void returnFreeMemory();

} // namespace tw
