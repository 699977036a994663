#pragma once

#include "core/io/byte_source.h"
#include "core/merge/trace_builder.h"

namespace corelane {

/// One input file on its way into the builder.
struct StreamInput {
    PeekableSource& source;
    /// As messages spell it.
    const std::string& file;
    TraceBuilder& builder;
    unsigned workers = 1;
};

/// Files are recognised by this much of their start.
inline constexpr std::size_t kHeadSize = std::size_t{64} * 1024;

} // namespace corelane
