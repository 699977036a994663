#pragma once

#include "core/analysis/stacks/comparison.h"

namespace corelane {

/// What, other than the code, may have made a side slow, or the sides differ: the kinds of core, a
/// nap or another policy, heat, the machine, the program. A sentence each. `before` may be empty.
std::vector<std::string> describeConditions(std::span<const Side> before,
                                            std::span<const Side> after);

} // namespace corelane
