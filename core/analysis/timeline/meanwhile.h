#pragma once

#include "core/analysis/timeline/inspection.h"

namespace corelane {

/// For a signpost's interval: how it compares with the others of its name, and what else the
/// recording has of its process in that time, a sentence each. Empty for any other moment.
std::vector<std::string> describeMeanwhile(const Trace& trace, const Moment& moment);

} // namespace corelane
