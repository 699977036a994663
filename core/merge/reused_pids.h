#pragma once

#include "core/merge/trace_builder.h"

namespace corelane {

/// Takes the lifetimes of all tables. Instruments' tables name a process by its pid alone, so where
/// raw events show that a pid was reused, their rows go to the process that had it at their time.
void takeLifetimes(Trace& trace, const std::vector<Facts*>& tables);

} // namespace corelane
