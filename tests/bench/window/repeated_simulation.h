#pragma once

#include "core/demo/simulation.h"
#include "core/model/trace.h"

#include <memory>

namespace corelane::bench {

/// The demo's scenario with enough workers to fill a large screen with lanes.
demo::Scenario crowdedDemo();

/// The scenario's schedule, repeated end to end until cores and threads together have this many
/// intervals. It goes straight into the model, with no file between.
std::shared_ptr<const Trace> repeatedSimulation(const demo::Scenario& scenario,
                                                std::size_t intervals);

} // namespace corelane::bench
