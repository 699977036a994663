#pragma once

#include <cstdint>
#include <filesystem>

namespace corelane::bench {

/// Writes a made-up version 2 capture of about this many events, from 2,000 threads on 12 cores.
void writeRawEvents(const std::filesystem::path& file, std::uint64_t count);

} // namespace corelane::bench
