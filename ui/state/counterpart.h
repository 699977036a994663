#pragma once

#include "core/analysis/timeline/inspection.h"

/// Ids differ from one load of a recording to the next. These find the same thing in another load,
/// by the system's own numbers and by name; what is not there comes back as none.
namespace corelane::ui {

Selection counterpartOf(const Selection& selection, const Trace& from, const Trace& to);
std::optional<Moment> counterpartOf(const Moment& moment, const Trace& from, const Trace& to);

} // namespace corelane::ui
