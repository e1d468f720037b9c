#include "services/core/memory.h"

#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace tw {

void returnFreeMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void shareOneHeap() {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}

} // namespace tw
