#pragma once

#include "core/model/trace.h"

namespace corelane {

/// Warns when the samples claim more CPU time than the cores had, or a very different amount from
/// what the scheduler recorded. The lanes and the list of cores must be in place.
void checkSampleWeights(Trace& trace);

} // namespace corelane
