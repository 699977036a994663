#pragma once

#include "core/model/facts.h"
#include "core/model/trace.h"

namespace corelane {

/// Moves the tables of other tools onto one timeline.
///
/// An Apple recording stays where it is, and what lies outside it is left out. Without one, the
/// file with the most on threads takes its place, and nothing is left out. All other files are
/// placed by their clocks, and then `offset` later. Throws InputError for files that lie far apart.
void alignClocks(Trace& trace, const std::vector<Facts*>& tables, Nanos offset);

} // namespace corelane
