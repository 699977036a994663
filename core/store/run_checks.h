#pragma once

#include "core/merge/unindexed_trace.h"

namespace corelane::store {

/// Checks what no single value shows: order, nesting, and ids that must not be none. Throws
/// DamagedData.
void checkRun(const UnindexedTrace& run, unsigned workers);

} // namespace corelane::store
