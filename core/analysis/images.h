#pragma once

#include "core/analysis/table.h"

namespace corelane {

/// The binaries of the selected processes: those that dyld announced, and those in their samples.
Report imagesReport(const Trace& trace, const Selection& selection);

} // namespace corelane
