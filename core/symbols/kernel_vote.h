#pragma once

#include "core/symbols/function_table.h"

namespace corelane::symbols {

/// An address that the recording has a name for.
struct KnownName {
    std::uint64_t offset = 0;
    std::string name;
};

/// How far the code segment lay from the header, worked out from addresses that are already named.
/// Offsets in `known` count from the header, and those in `functions` from the code segment.
///
/// Each name votes for the page boundaries at which the code could start with that address inside
/// that function. An extension's header need not be on one. The winner needs two functions, a
/// majority, and no equal.
std::optional<std::uint64_t> voteOnCodeOffset(const FunctionTable& functions,
                                              std::span<const KnownName> known,
                                              std::uint64_t headerAddress);

} // namespace corelane::symbols
