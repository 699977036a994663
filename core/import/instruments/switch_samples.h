#pragma once

#include "core/model/facts.h"

namespace corelane::instruments {

/// A time-profile table that also samples context switches, as App Launch's does, mixes three
/// kinds of row. Each weight looks back from the sample's time, whatever the state says.
///
/// | Taken                  | State       | Weight                          | Becomes            |
/// |------------------------|-------------|---------------------------------|--------------------|
/// | By the timer           | Running     | The timer's period              | CPU time           |
/// | On coming onto a core  | Running     | The wait that has just ended    | That wait          |
/// | On leaving the core    | The new one | The time since the last sample  | A wait of weight 0 |
///
/// The timer's samples already stand for all the CPU time. The last kind's stack is where the
/// thread blocks, not where it spent that time. An export does not say how it was sampled, so this
/// goes by the rows, and leaves any other table as it is.
void separateSwitchSamples(Facts& table);

} // namespace corelane::instruments
