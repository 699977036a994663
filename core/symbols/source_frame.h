#pragma once

#include <cstdint>
#include <string>

namespace corelane::symbols {

/// One function that an address is in.
struct SourceFrame {
    /// Perhaps mangled, and without Mach-O's leading underscore.
    std::string function{};
    /// Empty and 0 when unknown.
    std::string file{};
    std::uint32_t line = 0;

    bool operator==(const SourceFrame&) const = default;
};

} // namespace corelane::symbols
