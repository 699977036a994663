#pragma once

#include "core/model/trace.h"

namespace corelane {

/// The kind of system that was recorded.
enum class Platform : std::uint8_t {
    /// Also a simulator, and any recording that does not say.
    Mac,
    /// An iPhone, iPad, watch, television or headset.
    AppleDevice,
    /// Some input is from a tool that only Linux has, and none from one that it lacks.
    Linux
};

Platform platformOf(const Trace& trace);

/// 26 for macOS 26.2 and for its kernel, Darwin 25. None when the recording does not say, or names
/// only an older kernel, whose number follows no such rule.
std::optional<std::uint64_t> majorVersionOf(const RecordingInfo& info);

} // namespace corelane
