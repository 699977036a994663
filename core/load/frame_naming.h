#pragma once

#include "core/load/symbol_options.h"
#include "core/merge/trace_builder.h"

namespace corelane {

/// Names the frames that the recording does not, from symbol files with the right UUIDs, and then
/// groups all frames into functions by their readable names.
void nameFrames(TraceBuilder& builder, const SymbolOptions& options, unsigned workers,
                const Progress& progress);

} // namespace corelane
