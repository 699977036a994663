#pragma once

#include "core/model/trace.h"

/// The kinds of cores, where the recording does not give them.
namespace corelane {

/// Takes one letter for each CPU number, and returns how many cores that labels. A recorded kind
/// is kept.
std::size_t supplyCoreKinds(Trace& trace, std::string_view letters);

/// Undoes `supplyCoreKinds` and `noteUnknownCoreKinds`.
void forgetSuppliedCoreKinds(Trace& trace);

void noteUnknownCoreKinds(Trace& trace);

} // namespace corelane
