#pragma once

#include "core/analysis/reports/table.h"

namespace corelane {

/// The binaries of the selected processes: those that dyld announced, and those in their samples.
Report imagesReport(const Trace& trace, const Selection& selection);

/// Whether a binary is none of the recording's images, while sampled frames lie in none of them.
bool needsLoadAddress(const Trace& trace, std::string_view name, std::string_view uuid);

} // namespace corelane
