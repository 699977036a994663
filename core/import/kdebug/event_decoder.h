#pragma once

#include "core/merge/trace_builder.h"

namespace corelane::kdebug {

/// For each run, merges the raw events of all tables into one stream, and adds a table of what the
/// stream says that the others do not. Then places the run's raw addresses in their images.
/// `tickRate` is the user's, for captures that give none. Call it once, after the last file.
void decodeEvents(TraceBuilder& builder, std::optional<TickRate> tickRate, unsigned workers,
                  const Progress& progress);

} // namespace corelane::kdebug
