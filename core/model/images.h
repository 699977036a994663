#pragma once

#include "core/base/time.h"
#include "core/model/ids.h"

namespace corelane {

/// dyld said that a binary lies at an address in a process. It gives no size.
struct ImageLoad {
    ProcessId process{};
    /// The file's name; or without a path, the program's name or the start of the UUID.
    StringId name{};
    StringId path{};
    StringId uuid{};
    std::uint64_t address = 0;
    Nanos announced{};
    /// Since the last exec or unmap before it, up to its own. dyld runs before it announces itself.
    TimeRange valid = TimeRange::everything();
    bool isSharedCache = false;

    bool wasUnloaded() const { return valid.end <= kMaxTime; }
};

} // namespace corelane
