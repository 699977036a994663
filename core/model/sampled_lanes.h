#pragma once

#include "core/model/facts.h"

namespace corelane {

/// Lanes for a recording that has only samples. Each sample stands for the time just before it, and
/// a thread's consecutive samples on one core join into one interval. `samples` is in time order.
Facts lanesFromSamples(const Column<Sample>& samples, WeightUnit unit, std::optional<Nanos> period,
                       unsigned workers);

} // namespace corelane
