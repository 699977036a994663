#pragma once

#include "core/io/byte_source.h"
#include "core/model/trace_builder.h"

namespace corelane {

/// One input file on its way into the builder.
struct StreamInput {
    PeekableSource& source;
    /// As messages spell it.
    const std::string& file;
    TraceBuilder& builder;
};

/// A format that is one file, read from start to end.
struct StreamFormat {
    /// Is given the first 64 KB, decompressed and in UTF-8.
    bool (*recognises)(std::string_view head);
    /// Throws InputError.
    void (*read)(const StreamInput& input);
};

} // namespace corelane
