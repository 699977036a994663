#pragma once

#include "core/base/progress.h"
#include "core/merge/traced_scope.h"
#include "core/model/facts.h"
#include "core/model/trace.h"

namespace corelane {

/// Moves the best source's intervals into the core and thread lanes of `trace`, and indexes them
/// and their preemptions. Falls back on the samples. Those and the duration must be in place
/// already.
void buildLanes(Trace& trace, const std::vector<Facts*>& tables, TracedScope scope,
                unsigned workers, const Progress& progress);

/// The last step of `buildLanes`. There must be a column for each core and each thread; those of
/// lanes that come from samples are not used.
void indexLanes(Trace& trace, IdVector<CoreId, Column<CoreInterval>> cores,
                IdVector<ThreadId, Column<ThreadInterval>> threads, unsigned workers,
                const Progress& progress);

} // namespace corelane
