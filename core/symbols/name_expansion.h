#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace corelane::symbols {

// A mangled name refers back to its own parts, so 300 characters can stand for terabytes, and LLVM
// would print them all. These estimate the length without printing. They give nothing when it is
// above the limit or the name is malformed.

/// For a name that starts with "_Z", or with "___Z" as a block's does.
std::optional<std::uint64_t> expandedCppLength(std::string_view name, std::uint64_t limit);

/// For a name in Rust's v0 form, which starts with "_R".
std::optional<std::uint64_t> expandedRustLength(std::string_view name, std::uint64_t limit);

} // namespace corelane::symbols
