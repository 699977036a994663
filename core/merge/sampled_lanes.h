#pragma once

#include "core/base/progress.h"
#include "core/model/trace.h"

namespace corelane {

/// Makes those of the trace's lanes whose source is samples. Each sample stands for the time just
/// before it, and a thread's consecutive samples on one core join into one interval. Throws
/// InputError for more threads than such lanes can name.
void buildSampledLanes(Trace& trace, unsigned workers, const Progress& progress);

} // namespace corelane
