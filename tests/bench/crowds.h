#pragma once

#include <cstdint>
#include <cstdio>

namespace corelane::bench {

/// Made-up output of powermetrics: ten samples that each list every process. One in ten polls.
void writeCrowdedPowermetrics(std::FILE* out, std::uint64_t processes);

/// Made-up output of `strace -f -ttt -T` on a build, whose processes come and go.
void writeCrowdedStrace(std::FILE* out, std::uint64_t processes);

} // namespace corelane::bench
