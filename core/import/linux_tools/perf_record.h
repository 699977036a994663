#pragma once

#include "core/base/time.h"
#include "core/import/text/profile.h"

namespace corelane::text {

/// "comm [pid/]tid [[cpu]] [seconds:] [period] event: [fields]"
struct PerfHeader {
    std::string_view comm{};
    std::optional<std::uint64_t> pid{};
    /// None for a thread that has exited, which perf prints as -1.
    std::optional<std::uint64_t> tid{};
    std::optional<std::uint64_t> cpu{};
    std::optional<Nanos> time{};
    std::optional<std::uint64_t> period{};
    std::string_view event{};
    std::string_view fields{};
};

std::optional<PerfHeader> parsePerfHeader(std::string_view line);

/// "address symbol[+0x1f] (module)"
std::optional<FrameText> parsePerfFrame(std::string_view line);

} // namespace corelane::text
