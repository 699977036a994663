#pragma once

#include "core/analysis/checks/noise.h"
#include "core/analysis/checks/rule.h"
#include "core/analysis/stacks/comparison.h"

namespace corelane {

struct Measurement {
    Estimate estimate;
    Dimension dimension = Dimension::Number;
    /// The time that the figure is about, where that is not all that is selected.
    std::vector<TimeRange> parts{};
    /// The whole names of the functions that it is about.
    std::set<std::string> functions{};
};

/// The recording cannot give the figure. The message is for the user.
class NotMeasurable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws NotMeasurable, and QueryError.
Measurement measure(const Rule& rule, const Side& side);

} // namespace corelane
