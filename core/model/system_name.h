#pragma once

#include "core/model/trace.h"

namespace corelane {

/// What `RecordingInfo::system` is for a target's system and, if given, that of the Mac that
/// recorded it. A simulator's programs run under that Mac's kernel, so the Mac then comes first.
std::string systemOf(std::string_view target, std::string_view host);

/// Apple silicon came with macOS 11.
inline bool predatesAppleSilicon(std::string_view system) {
    return system.starts_with("macOS 10.");
}

/// Makes the system's name start with its platform, where anything in the trace tells which.
void namePlatform(Trace& trace);

} // namespace corelane
