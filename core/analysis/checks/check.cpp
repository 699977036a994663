#include "core/analysis/checks/check.h"

#include "core/analysis/checks/measures.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/base/text.h"
#include "core/model/catalog/short_name.h"

#include <fmt/format.h>

#include <cmath>

namespace corelane {
namespace {

/// The runs of one side, measured.
struct MeasuredSide {
    std::span<const Side> runs;
    std::vector<Measurement> measurements{};
    std::vector<Estimate> estimates{};

    MeasuredSide(const Rule& rule, std::span<const Side> sides, std::string_view lead)
        : runs(sides) {
        for (const Side& run : runs) {
            try {
                estimates.push_back(measurements.emplace_back(measure(rule, run)).estimate);
            } catch (const NotMeasurable& error) {
                const std::string whose =
                    joinWithDots({std::string(lead), runs.size() > 1 ? run.name : ""});
                throw NotMeasurable(whose.empty() ? error.what() : whose + ": " + error.what());
            }
        }
    }

    /// Each function's own weight, as a mean of the runs. None unless all have samples in that
    /// unit.
    std::optional<std::map<std::string, double>> selfWeights(WeightUnit unit) const {
        std::map<std::string, double> weights;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            const Trace& trace = *runs[i].trace;
            if (trace.weightUnit != unit || !hasSamplesIn(trace, SampleSet::OnCpu)) {
                return std::nullopt;
            }
            for (const auto& [stack, weight] : weightsOfStacks(runs[i], measurements[i])) {
                const std::vector<FrameId> frames = trace.catalog.stacks.framesOf(stack);
                const auto isMeant = [&](FrameId frame) {
                    return measurements[i].functions.contains(
                        std::string(trace.catalog.nameOf(frame)));
                };
                // An address means nothing in another recording.
                if (trace.catalog.stacks[frames.front()].symbol &&
                    (measurements[i].functions.empty() || std::ranges::any_of(frames, isMeant))) {
                    weights[std::string(trace.catalog.nameOf(frames.front()))] +=
                        static_cast<double>(weight) / static_cast<double>(runs.size());
                }
            }
        }
        return weights;
    }

    static std::map<StackId, std::uint64_t> weightsOfStacks(const Side& run,
                                                            const Measurement& measurement) {
        std::map<StackId, std::uint64_t> weights;
        const std::vector<TimeRange>& parts = measurement.parts;
        forEachSampleIn(*run.trace, run.selection, SampleSet::OnCpu, [&](const Sample& sample) {
            const auto part = std::ranges::upper_bound(parts, sample.time, {}, &TimeRange::end);
            if (sample.stack &&
                (parts.empty() || (part != parts.end() && part->contains(sample.time)))) {
                weights[sample.stack] += sample.weight;
            }
        });
        return weights;
    }
};

std::vector<FunctionGrowth> functionsThatGrew(const MeasuredSide& before,
                                              const MeasuredSide& after) {
    constexpr std::size_t kMaxNamed = 5;
    const WeightUnit unit = after.runs.front().trace->weightUnit;
    auto earlier = before.selfWeights(unit);
    const auto later = after.selfWeights(unit);
    if (!earlier || !later) {
        return {};
    }
    std::vector<FunctionGrowth> grown;
    for (const auto& [name, weight] : *later) {
        const auto was = static_cast<std::uint64_t>(std::llround((*earlier)[name]));
        if (const auto is = static_cast<std::uint64_t>(std::llround(weight)); is > was) {
            grown.push_back(
                {name, before.runs.empty() ? std::nullopt : std::optional(was), is, unit});
        }
    }
    std::ranges::stable_sort(grown, std::greater<>(), [](const FunctionGrowth& function) {
        return function.after - function.before.value_or(0);
    });
    grown.resize(std::min(grown.size(), kMaxNamed));
    return grown;
}

Dimension dimensionOf(const MeasuredSide& before, const MeasuredSide& after) {
    const Dimension dimension = after.measurements.front().dimension;
    for (const MeasuredSide* side : {&before, &after}) {
        for (const Measurement& run : side->measurements) {
            if (run.dimension != dimension) {
                throw NotMeasurable(fmt::format(
                    "One recording is in {} and another in {}, so they cannot be compared.",
                    nameOf(run.dimension), nameOf(dimension)));
            }
        }
    }
    return dimension;
}

void judge(const MeasuredSide& before, const MeasuredSide& after, RuleResult& result) {
    using Outcome = RuleResult::Outcome;
    // A margin beyond this share of the figure would let a doubling pass.
    constexpr double kWidestUsefulMargin = 0.5;
    constexpr double kRoundingError = 1e-12;
    const Rule& rule = result.rule;
    const Dimension dimension = dimensionOf(before, after);
    const double is = meanOf(after.estimates);
    const double was = before.runs.empty() ? 0 : meanOf(before.estimates);
    double allowed = rule.bound.value;
    std::optional<double> margin;
    if (rule.isRelative) {
        const bool isProportional = rule.bound.dimension == Dimension::Share;
        allowed = was + rule.bound.value * (isProportional ? std::abs(was) : 1);
        margin = marginBetween(before.estimates, after.estimates,
                               isProportional ? 1 + rule.bound.value : 1);
    }
    const auto quantity = [dimension](bool isKnown, double value) {
        return isKnown ? std::optional(Quantity{value, dimension}) : std::nullopt;
    };
    result.before = quantity(!before.runs.empty(), was);
    result.after = quantity(true, is);
    result.allowed = quantity(true, allowed);
    result.margin = quantity(margin.has_value(), margin.value_or(0));

    const double excess = is - allowed - kRoundingError * std::abs(allowed);
    if (excess > margin.value_or(0)) {
        result.outcome = Outcome::Broken;
        result.functions = functionsThatGrew(before, after);
    } else if (excess > 0 && margin > kWidestUsefulMargin * std::abs(was)) {
        result.reason = "It is over the limit, but the margin is too wide to tell. Record for "
                        "longer, or give more runs.";
    } else {
        result.outcome = Outcome::Passed;
        result.reason =
            excess > 0
                ? "It is over the limit by less than the margin. More runs would narrow that."
                : "";
    }
}

} // namespace

std::string FunctionGrowth::text() const {
    return fmt::format("{}: {}{}", shortName(name),
                       before ? formatCell(weightCell(*before, unit)) + " → " : "",
                       formatWeight(after, unit));
}

std::string_view nameOf(RuleResult::Outcome outcome) {
    constexpr std::array kNames{"passed", "broken", "not-measured"};
    return kNames[indexOf(outcome)];
}

RuleResult checkRule(const Rule& rule, std::span<const Side> before, std::span<const Side> after) {
    RuleResult result{rule};
    try {
        const MeasuredSide later(rule, after, before.empty() ? "" : "After");
        try {
            judge(MeasuredSide(rule, before, "Before"), later, result);
        } catch (const NotMeasurable&) {
            if (rule.isRelative) {
                throw;
            }
            judge(MeasuredSide(rule, {}, ""), later,
                  result); // An absolute bound needs no side before.
        }
    } catch (const NotMeasurable& error) {
        result.reason = error.what();
    }
    return result;
}

std::string describeFigures(const RuleResult& result) {
    if (!result.after || !result.allowed) {
        return {};
    }
    std::string text = result.after->text();
    if (result.before) {
        const double was = result.before->value;
        const double change = was > 0 ? result.after->value / was - 1 : 0;
        text = result.before->text() + " → " + text +
               (change == 0
                    ? ""
                    : fmt::format(" ({}{:.1f} %)", change > 0 ? "+" : "−", 100 * std::abs(change)));
    }
    return fmt::format("{}, where {} is allowed{}.", text, result.allowed->text(),
                       result.margin ? ", with a margin of " + result.margin->text() : "");
}

} // namespace corelane
