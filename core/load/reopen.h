#pragma once

#include "core/load/load.h"
#include "core/merge/unindexed_trace.h"

namespace corelane {

/// Finishes a run from a saved file. Symbols and core kinds apply as they would to its source.
std::shared_ptr<const Trace> reopen(UnindexedTrace saved, const LoadOptions& options,
                                    const Progress& progress);

} // namespace corelane
