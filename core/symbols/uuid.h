#pragma once

#include "core/base/bytes.h"

#include <array>
#include <compare>
#include <optional>
#include <string>

namespace corelane::symbols {

/// Identifies one build of a binary. It is the same in the binary and in its dSYM.
struct Uuid {
    static constexpr std::size_t kSize = 16;

    std::array<std::uint8_t, kSize> bytes{};

    /// Throws DamagedData when the 16 bytes are not all there.
    static Uuid at(Bytes data, std::uint64_t offset);
    /// 32 hex digits in either case, with or without hyphens.
    static std::optional<Uuid> parse(std::string_view text);

    /// Upper case with hyphens.
    std::string text() const;
    /// All zeros, which identifies nothing.
    bool isNull() const { return *this == Uuid(); }

    auto operator<=>(const Uuid&) const = default;
};

} // namespace corelane::symbols
