#pragma once

#include "core/model/catalog/catalog.h"
#include "core/model/facts.h"

namespace corelane::kdebug {

/// Moves the raw events of these tables of one run into a new table: in time order, in nanoseconds,
/// and each once. A capture in ticks starts at its first event. `tickRate` is for those that give
/// none.
Facts mergeEvents(const std::vector<Facts*>& tables, Catalog& catalog,
                  std::optional<TickRate> tickRate, unsigned workers);

} // namespace corelane::kdebug
