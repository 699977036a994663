#pragma once

#include "core/analysis/timeline/inspection.h"

namespace corelane::ui {

/// Ids differ from one load of a recording to the next. This finds the same moment in another load,
/// by the system's own numbers and by name. None when it is not there.
std::optional<Moment> counterpartOf(const Moment& moment, const Trace& from, const Trace& to);

} // namespace corelane::ui
