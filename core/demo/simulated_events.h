#pragma once

#include "core/demo/capture_writer.h"
#include "core/demo/simulation.h"

namespace corelane::demo {

/// The simulation's result as the kernel would log it: switches, wake-ups, policies and core masks.
CaptureSpec eventsOf(const Scenario& scenario, const std::vector<Stint>& stints);

} // namespace corelane::demo
