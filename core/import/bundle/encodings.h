#pragma once

#include <cstdint>
#include <string_view>

namespace corelane::bundle {

/// What the bits of a stored cell mean.
enum class Encoding : std::uint8_t {
    /// Not known. The cell reads as absent, since its bits may be a number or a reference.
    Opaque,
    Number,
    Duration,
    Cycles,
    Events,
    Address,
    Bytes,
    Decimal,
    Percent,
    Core,
    ThreadName,
    // References, each resolved once.
    String,
    CallName,
    Process,
    Thread,
    Narrative,
    /// A typed array of one value.
    Any,
    Backtrace,
    TaggedBacktrace,
    Callstack
};

inline constexpr std::size_t kEncodingCount = static_cast<std::size_t>(Encoding::Callstack) + 1;

/// For an engineering type without its "XR" and "TypeID".
Encoding encodingOf(std::string_view type);

} // namespace corelane::bundle
