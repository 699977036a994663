#pragma once

#include "core/analysis/checks/rule.h"
#include "core/analysis/stacks/comparison.h"

namespace corelane {

/// A function's own weight on the two sides.
struct FunctionGrowth {
    std::string name;
    /// None without a side before.
    std::optional<std::uint64_t> before;
    std::uint64_t after = 0;
    WeightUnit unit = WeightUnit::Samples;

    /// "draw: 49.0 ms → 169 ms"
    std::string text() const;
};

struct RuleResult {
    enum class Outcome : std::uint8_t { Passed, Broken, NotMeasured };

    Rule rule;
    Outcome outcome = Outcome::NotMeasured;
    /// The means of the runs. All are in one dimension.
    std::optional<Quantity> before{};
    std::optional<Quantity> after{};
    /// The most that `after` may be, and how far beyond that chance could put it.
    std::optional<Quantity> allowed{};
    std::optional<Quantity> margin{};
    /// A sentence or two. Empty when the figures say it all.
    std::string reason{};
    /// Of a broken rule: those that grew most; or with no side before, the heaviest.
    std::vector<FunctionGrowth> functions{};
};

/// "passed", "broken" or "not-measured".
std::string_view nameOf(RuleResult::Outcome outcome);

/// Each side has one run or more; `before` may have none unless the rule is relative. Throws
/// QueryError.
RuleResult checkRule(const Rule& rule, std::span<const Side> before, std::span<const Side> after);

/// "251 ms → 657 ms (+162 %), where 276 ms is allowed, with a margin of 3 ms."
std::string describeFigures(const RuleResult& result);

} // namespace corelane
