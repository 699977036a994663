#pragma once

#include <cstdint>

/// The tids that a simulation's tables and its events must agree on.
namespace corelane::demo {

/// The scenario's threads are numbered from this one on.
inline constexpr std::uint64_t kFirstTid = 0x1a2b00;
/// The idle thread of each core is numbered from this one on.
inline constexpr std::uint64_t kFirstIdleTid = 0x66;

} // namespace corelane::demo
