#pragma once

namespace corelane {

/// Starts to bring the memory into the cache. The address need not be valid.
inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    // GCC drops the calls of a function that does nothing but prefetch, unless it has this too.
    __asm__ volatile("");
}

} // namespace corelane
