#pragma once

#include "core/merge/trace_builder.h"

namespace corelane {

/// Names the frames that dyld's events have placed, from the builder's unplaced symbols.
void nameFromArchives(TraceBuilder& builder);

} // namespace corelane
