#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace corelane::text {

/// Both are the 64-bit kind.
enum class Architecture { Unknown, X86, Arm64 };

/// "read", or "syscall 63" for a number that is not known.
std::string linuxCallName(Architecture architecture, std::uint64_t number);

/// 2 for "ENOENT".
std::optional<std::uint64_t> linuxErrorNumber(std::string_view name);

} // namespace corelane::text
