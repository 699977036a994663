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

/// A format that is one file, read from start to end.
struct StreamFormat {
    /// Files are recognised by this much of their start.
    static constexpr std::size_t kHeadSize = std::size_t{64} * 1024;

    /// Is given the head, decompressed and in UTF-8.
    bool (*recognises)(std::string_view head);
    /// Throws InputError.
    void (*read)(const StreamInput& input);
};

} // namespace corelane
