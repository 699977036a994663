#pragma once

#include "core/base/time.h"
#include "core/model/ids.h"

#include <optional>
#include <string>

namespace corelane {

/// Each file of the demo carries these words in a comment, so it is never taken for a real one.
inline constexpr std::string_view kSimulatedMark = "Simulated by Corelane";

/// What a recording says about itself. Text that it does not give is empty.
struct RecordingInfo {
    std::string device;
    /// In a Trace it starts with the platform, if known: "iOS 15.5 (19F77)". That of a simulator
    /// is "macOS 15.6 (24G84), iOS Simulator 26.0 (23A343)".
    std::string system;
    std::string templateName;
    std::string instrumentsVersion;
    std::optional<Nanos> duration;
    /// The wall-clock time of its time 0, from 1970.
    std::optional<Nanos> start;
    /// 0 when it is not given. An export then shows only the cores that ran something.
    std::size_t coreCount = 0;
    /// One letter for each CPU number, from the number of cores of each kind. May be empty.
    std::string likelyCoreKinds;
    ProcessId target; ///< The process that was launched or attached to.
};

} // namespace corelane
