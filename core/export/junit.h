#pragma once

#include "core/analysis/checks/check.h"

#include <ostream>

namespace corelane {

/// A test case for each rule. One that is broken is a failure, and one that was not measured an
/// error. Each of those carries the conditions.
void writeJunit(std::ostream& out, std::span<const RuleResult> results,
                const std::vector<std::string>& conditions);

} // namespace corelane
