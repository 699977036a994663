#pragma once

#include "core/analysis/stacks/stack_profile.h"

#include <map>

namespace corelane {

struct LineWeight {
    /// Of the samples that were taken on the line.
    std::uint64_t self = 0;
    /// Of those, and of the samples in whatever it called.
    std::uint64_t total = 0;
};

/// Where in its source a function's samples fell.
struct SourceLines {
    /// As the symbols give it; of several, the heaviest. Empty when no line is known.
    std::string file{};
    std::map<std::uint32_t, LineWeight> lines{};
    /// The weight of the samples that pass through the function, and of those not among `lines`.
    std::uint64_t weight = 0;
    std::uint64_t elsewhere = 0;
    WeightUnit unit = WeightUnit::Samples;
};

/// Of the subject's samples that the transforms keep. A merged callee is still a callee here.
SourceLines sourceLines(const StackProfile& profile, NameId function);

/// A row for each line of the text; or without a text, for each line that has weight.
Table sourceTable(const SourceLines& weights, const std::vector<std::string>& text);

} // namespace corelane
