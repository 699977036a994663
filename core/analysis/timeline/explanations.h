#pragma once

#include "core/model/catalog/catalog.h"

/// The plain words for what the scheduler did.
namespace corelane {

/// A few words, such as "Balanced off the core". Empty when the cause is not recorded.
std::string describeCause(const Catalog& catalog, const Cause& cause);

std::string explainThreadInterval(const Catalog& catalog, ThreadId thread,
                                  const ThreadInterval& interval, const Cause& cause);
std::string explainCoreInterval(const Catalog& catalog, const CoreInterval& interval);
std::string explainThreadGap(LaneSource source);
std::string explainCoreGap(LaneSource source, bool beforeFirstInterval);
std::string explainBalancing();
std::string explainMissingRows();
std::string explainSampled();

} // namespace corelane
