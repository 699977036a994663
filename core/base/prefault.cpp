#include "core/base/prefault.h"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace corelane {

void prefault([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
    static const auto pageSize = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    if (std::align(pageSize, pageSize, start, bytes) != nullptr) {
        madvise(start, bytes - bytes % pageSize, MADV_POPULATE_WRITE);
    }
#endif
}

} // namespace corelane
