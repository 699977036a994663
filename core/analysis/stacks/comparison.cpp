#include "core/analysis/stacks/comparison.h"

#include "core/analysis/overview/summary.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace corelane {
namespace {

Nanos lengthOf(const Side& side) {
    if (!side.parts.empty()) {
        Nanos length = 0ns;
        for (const TimeRange part : side.parts) {
            length += part.length();
        }
        return length;
    }
    const TimeRange whole{0ns, side.trace->duration.value_or(0ns)};
    return (side.trace->sampling.hasTimes ? whole.clippedTo(side.selection.range) : whole).length();
}

std::string describeSide(const Side& side, const CallTree& tree) {
    const Trace& trace = *side.trace;
    const Selection& selection = side.selection;
    const bool hasRange = selection.hasRange() && trace.sampling.hasTimes;
    return joinWithDots(
        {side.name, hasRange ? formatRange(selection.range.clippedTo(trace.range())) : "",
         describeProcess(trace, selection), describeThreads(trace, selection),
         describeCoreSet(selection), selection.coreKind ? selection.coreKind->title() : "",
         describeAmount(tree.totalOf(CallTree::kRoot), tree.unit(),
                        tree.shape().options().samples)});
}

std::string describeTotals(const CallTree& before, const CallTree& after) {
    const std::uint64_t from = before.totalOf(CallTree::kRoot).weight;
    const std::uint64_t to = after.totalOf(CallTree::kRoot).weight;
    std::string text = formatWeight(from, before.unit()) + " to " + formatWeight(to, after.unit());
    if (before.unit() == after.unit() && from > 0 && from != to) {
        text += fmt::format(" ({}{})", to > from ? "+" : "−",
                            formatPercent(fraction(std::max(from, to) - std::min(from, to), from)));
    }
    return text;
}

/// Why only shares can be compared. Empty when the scaling is possible.
std::string obstacleTo(Scaling scaling, const Side& before, WeightUnit beforeUnit,
                       const Side& after, WeightUnit afterUnit) {
    if (beforeUnit != afterUnit) {
        return fmt::format("One side is in {} and the other in {}", nameOf(beforeUnit),
                           nameOf(afterUnit));
    }
    const std::optional<Nanos> beforePeriod = before.trace->sampling.period;
    const std::optional<Nanos> afterPeriod = after.trace->sampling.period;
    if (beforeUnit == WeightUnit::Samples && beforePeriod && afterPeriod &&
        beforePeriod != afterPeriod) {
        return "The sides were sampled at different rates";
    }
    if (scaling == Scaling::PerSecond && (lengthOf(before) == 0ns || lengthOf(after) == 0ns)) {
        return "The length of a side is not recorded";
    }
    return {};
}

std::string describeScaling(Scaling scaling, const Side& before, const Side& after) {
    if (scaling == Scaling::PerSecond) {
        return fmt::format("Per second: the weights are divided by {} before, and by {} after.",
                           formatDuration(lengthOf(before)), formatDuration(lengthOf(after)));
    }
    return scaling == Scaling::Shares
               ? "Shares: each side's total is 100 %, and a change is in percentage points."
               : "Not normalised: the weights are as recorded.";
}

std::uint64_t countedSamples(const Side& side, const CallTree& tree) {
    const SampleSet& set = tree.shape().options().samples;
    const bool areCounted = !set.isOfTable() &&
                            (set == SampleSet::OnCpu || samplesLackStates(*side.trace)) &&
                            !side.trace->sampling.weightOfOne && tree.unit() != WeightUnit::Events;
    return areCounted ? tree.totalOf(CallTree::kRoot).count : 0;
}

bool hasUnnamedFrames(const TreeShape& shape) {
    for (const NodeId node : IdRange<NodeId>(shape.size())) {
        if (shape.names()[shape[node].function].name == FunctionNames::kUnnamed) {
            return true;
        }
    }
    return false;
}

} // namespace

std::string nameOfSide(const Trace& trace, const std::string& file) {
    return joinWithDots({file, trace.runs.size() > 1 ? fmt::format("run {}", trace.run) : ""});
}

double Change::strength() const {
    const double larger = std::max(before, after);
    return larger > 0 ? difference() / larger : 0;
}

Comparison::Comparison(const Side& before, CallTree beforeTree, const Side& after,
                       const CallTree& afterTree, Scaling asked)
    : before_(std::move(beforeTree)),
      scaling_(asked),
      samplesBefore_(countedSamples(before, before_)),
      samplesAfter_(countedSamples(after, afterTree)),
      beforeText_(describeSide(before, before_)),
      afterText_(describeSide(after, afterTree)),
      totals_(describeTotals(before_, afterTree)) {
    const std::string obstacle = obstacleTo(asked, before, before_.unit(), after, afterTree.unit());
    if (!obstacle.empty()) {
        scaling_ = Scaling::Shares;
        method_ = obstacle + ", so only shares can be compared. ";
    }
    method_ += describeScaling(scaling_, before, after);
    if (before.trace != after.trace && hasUnnamedFrames(before_.shape())) {
        method_ += " Frames without a name count as one [unnamed] in each image.";
    }

    if (scaling_ == Scaling::Shares) {
        beforeFactor_ = fraction(1, before_.totalOf(CallTree::kRoot).weight);
        afterFactor_ = fraction(1, afterTree.totalOf(CallTree::kRoot).weight);
    } else if (scaling_ == Scaling::PerSecond) {
        beforeFactor_ = ratio(1s, lengthOf(before));
        afterFactor_ = ratio(1s, lengthOf(after));
    }
}

Change Comparison::changeOf(std::uint64_t weightBefore, std::uint64_t weightAfter) const {
    constexpr double kRoundingError = 1e-12;
    const Change change{static_cast<double>(weightBefore) * beforeFactor_,
                        static_cast<double>(weightAfter) * afterFactor_};
    return std::abs(change.strength()) < kRoundingError ? Change{change.after, change.after}
                                                        : change;
}

Cell Comparison::cellOf(double value) const {
    if (scaling_ == Scaling::Shares) {
        return Share{value, true};
    }
    const auto whole = static_cast<std::int64_t>(std::llround(value));
    if (before_.unit() == WeightUnit::Nanoseconds) {
        return Nanos(whole);
    }
    return scaling_ == Scaling::PerSecond ? Cell(value) : Cell(whole);
}

std::string Comparison::format(double value) const {
    std::string text = formatCell(cellOf(value));
    if (scaling_ != Scaling::Shares && before_.unit() != WeightUnit::Nanoseconds) {
        text += " " + std::string(nameOf(before_.unit()));
    }
    return scaling_ == Scaling::PerSecond && value != 0 ? text + "/s" : text;
}

std::string Comparison::formatDifference(const Change& change) const {
    if (change.difference() == 0) {
        return "no change";
    }
    const double size = std::abs(change.difference());
    if (constexpr double kMinShown = 0.0005; scaling_ == Scaling::Shares && size < kMinShown) {
        return "under 0.1 pts";
    }
    return (change.difference() > 0 ? "+" : "−") +
           (scaling_ == Scaling::Shares ? fmt::format("{:.1f} pts", 100 * size) : format(size));
}

std::optional<double> Comparison::marginOf(const Change& change) const {
    if (scaling_ != Scaling::Shares || samplesBefore_ == 0 || samplesAfter_ == 0) {
        return std::nullopt;
    }
    const auto before = static_cast<double>(samplesBefore_);
    const auto after = static_cast<double>(samplesAfter_);
    const double pooled = (change.before * before + change.after * after) / (before + after);
    return 2 * std::sqrt(std::max(0.0, pooled * (1 - pooled)) * (1 / before + 1 / after));
}

std::string describeAmount(SampleTotals amount, WeightUnit unit, const SampleSet& set) {
    if (unit == WeightUnit::Samples) {
        return countOf(amount.count, "sample");
    }
    const bool showsCount = set == SampleSet::OnCpu && unit != WeightUnit::Events;
    return (showsCount ? countOf(amount.count, "sample") + " · " : "") +
           formatWeight(amount.weight, unit);
}

Selection selectionLike(const Trace& trace, const Selection& selection, const Trace& other) {
    Selection like{.coreKind = selection.coreKind};
    if (!selection.process) {
        return like;
    }
    const Summary summary = summarize(other, {});
    const std::string name = trace.catalog.nameOf(selection.process);
    const auto namesake = std::ranges::find_if(summary.processes, [&](const ProcessSummary& entry) {
        return entry.samples.count > 0 && other.catalog.nameOf(entry.process) == name;
    });
    like.process =
        namesake != summary.processes.end() ? namesake->process : mainProcess(other, summary);
    return like;
}

TimeRange rangeBefore(const Finding& finding, const Diagnosis& diagnosis) {
    const Nanos start = finding.range.start;
    TimeRange before{std::max(start - std::max<Nanos>(finding.range.length(), 1s), 0ns), start};
    for (const std::vector<Finding>* list : {&diagnosis.findings, &diagnosis.minor}) {
        for (const Finding& other : *list) {
            if (other.process == finding.process && other.range.end <= start) {
                before.start = std::max(before.start, other.range.end);
            }
        }
    }
    return before;
}

} // namespace corelane
