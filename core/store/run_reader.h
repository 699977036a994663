#pragma once

#include "core/base/progress.h"
#include "core/merge/unindexed_trace.h"
#include "core/store/block_list.h"

#include <span>
#include <string>

namespace corelane::store {

/// The inverse of `encodeRun`. Checks all that the rest of the program takes for granted, since
/// anyone can write a checksum. Throws DamagedData.
UnindexedTrace decodeRun(const BlockList& blocks, unsigned workers, Progress& progress);

} // namespace corelane::store
