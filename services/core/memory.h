#pragma once

namespace tw {

/// Returns freed heap memory to the system after a large piece of work. Only glibc needs this.
void returnFreeMemory();
/// Makes all threads allocate from one heap, so that each can reuse what another has freed. It lowers the peak of a
/// large sync by a third. The window does not use it, because its GUI thread would then wait for the others. Only glibc
/// needs this.
void shareOneHeap();

} // namespace tw
