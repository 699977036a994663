#include "core/analysis/checks/measures.h"

#include "core/analysis/checks/nearest_names.h"
#include "core/analysis/overview/frames.h"
#include "core/analysis/overview/launch.h"
#include "core/analysis/overview/memory.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/overview/task_use.h"
#include "core/analysis/reports/intervals.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/tables/model_tables.h"
#include "core/analysis/threads/run_queue.h"
#include "core/base/text.h"
#include "core/model/catalog/short_name.h"
#include "core/query/sql/sql.h"
#include "core/query/table_grid.h"

#include <cmath>

namespace corelane {
namespace {

double asNumber(Nanos length) {
    return static_cast<double>(length.count());
}

class Measurer {
public:
    Measurer(const Rule& rule, const Side& side)
        : rule_(rule), trace_(*side.trace), selection_(side.selection) {}

    Measurement cpu() const {
        const Summary summary = summarize(trace_, selection_);
        std::optional<Nanos> recorded;
        for (const ProcessSummary& entry : summary.processes) {
            if (entry.cpuCertainty == Certainty::Recorded) {
                recorded = recorded.value_or(0ns) + entry.cpu.value_or(0ns);
            }
        }
        if (recorded > 0ns) {
            return {{asNumber(*recorded)}, Dimension::Time};
        }
        return weighed([](StackId) { return true; });
    }

    Measurement function() const {
        const Catalog& catalog = trace_.catalog;
        const std::set<std::string> names = sampledNames();
        std::set<std::string> meant;
        std::set<std::string> shortNames;
        for (const std::string& name : names) {
            const std::string shortened = shortName(name);
            shortNames.insert(shortened);
            if (name == rule_.name || (shortened == rule_.name && !names.contains(rule_.name))) {
                meant.insert(name);
            }
        }
        const Measurement all = weighed([](StackId) { return true; });
        if (meant.empty()) {
            throw NotMeasurable("No sample is in a function named " + quoteExcerpt(rule_.name) +
                                "." + suggestNames(rule_.name, shortNames));
        }
        // A stack's parent has the lower id.
        IdVector<StackId, char> passesThrough(catalog.stacks.stackCount());
        for (const StackId stack : passesThrough.ids()) {
            const StackId parent = catalog.stacks[stack].parent;
            passesThrough[stack] =
                (parent && passesThrough[parent] != 0) ||
                        meant.contains(std::string(catalog.nameOf(catalog.stacks[stack].frame)))
                    ? 1
                    : 0;
        }
        Measurement own =
            weighed([&passesThrough](StackId stack) { return stack && passesThrough[stack] != 0; });
        own.functions = meant;
        if (rule_.wantedDimension() == Dimension::Share) {
            const double whole = all.estimate.value;
            own.estimate = {own.estimate.value / whole,
                            own.estimate.variance.value_or(0) / (whole * whole)};
            own.dimension = Dimension::Share;
        }
        return own;
    }

    Measurement interval() const {
        const NamedIntervals intervals = signpostIntervals(trace_, selection_);
        const auto found = intervals.find(rule_.name);
        if (found == intervals.end()) {
            std::set<std::string> names;
            for (const auto& entry : intervals) {
                names.insert(entry.first);
            }
            throw NotMeasurable("No whole signpost interval is named " + quoteExcerpt(rule_.name) +
                                "." +
                                (names.empty() ? " The os_signpost instrument records them."
                                               : suggestNames(rule_.name, names)));
        }
        std::vector<Nanos> lengths;
        for (const Place& place : found->second) {
            lengths.push_back(place.range.length());
        }
        // In the order of Rule::Statistic.
        constexpr std::array<std::size_t, 3> kPercents{50, 95, 100};
        return {rule_.statistic == Rule::Statistic::Total
                    ? totalEstimate(lengths)
                    : percentileEstimate(lengths, kPercents[indexOf(rule_.statistic)]),
                Dimension::Time, unionOf(found->second)};
    }

    Measurement launch() const {
        const ProcessId process = oneProcess();
        const std::optional<Launch> found = process ? launchOf(trace_, process) : std::nullopt;
        if (!found) {
            throw NotMeasurable(
                "The recording has no launch. The App Launch template records one.");
        }
        return {{asNumber(found->range.length())}, Dimension::Time, {found->range}};
    }

    Measurement hitches() const {
        if (!recordsHitches(trace_)) {
            throw NotMeasurable(
                "The recording did not look for hitches. The Animation Hitches template does.");
        }
        const std::vector<Hitch> all = hitchesOf(trace_, selection_);
        std::vector<Place> places;
        places.reserve(all.size());
        for (const Hitch& hitch : all) {
            places.push_back({.range = hitch.range});
        }
        if (rule_.wantedDimension() == Dimension::Number) {
            return {{static_cast<double>(all.size())}, Dimension::Number, unionOf(places)};
        }
        return {{asNumber(totalOf(all))}, Dimension::Time, unionOf(places)};
    }

    Measurement memory() const {
        const ProcessId process = oneProcess();
        const std::vector<Footprint> readings =
            process ? footprintsOf(trace_, process, selection_.range) : std::vector<Footprint>();
        if (readings.empty()) {
            throw NotMeasurable("The recording has no footprint of the process. The Activity "
                                "Monitor instrument records it.");
        }
        return {{static_cast<double>(std::ranges::max(readings, {}, &Footprint::bytes).bytes)},
                Dimension::Size};
    }

    Measurement wakeups() const {
        const auto [count, length] =
            trace_.hasThreadStates() ? recordedWakeups() : countedWakeups();
        if (length == 0ns) {
            throw NotMeasurable("The recording has no wakeups of what is selected. A System Trace "
                                "and powermetrics record them.");
        }
        if (rule_.wantedDimension() == Dimension::Rate) {
            return {{count * ratio(1s, length)}, Dimension::Rate};
        }
        return {{count}};
    }

    Measurement eCoreShare() const {
        const Summary summary = summarize(trace_, selection_);
        if (summary.kindShares.empty()) {
            throw NotMeasurable("The recording does not say what ran on which kind of core. If it "
                                "lacks only the kinds, give them with --cores.");
        }
        double share = 0;
        for (const KindShare& kind : summary.kindShares) {
            share += kind.kind.tier() == CoreTier::Efficiency ? kind.share : 0;
        }
        Estimate estimate{share};
        if (const std::uint64_t samples = summary.samples.count - summary.waitingSamples.count;
            !trace_.hasScheduling() && samples > 0) {
            estimate.variance = share * (1 - share) / static_cast<double>(samples);
        }
        return {estimate, Dimension::Share};
    }

    Measurement sql() const {
        const TableGrid grid(runSql(trace_, tablesOf(trace_), selection_, rule_.name, Progress()),
                             trace_.catalog, TableGrid::Naming::AsItIs);
        const std::optional<double> number = grid.size() == 1 && grid.columns().size() == 1
                                                 ? numberIn(grid.cellAt(0, 0))
                                                 : std::nullopt;
        if (!number) {
            throw NotMeasurable("The query must give one row of one number, and that not NULL.");
        }
        // A query's result has no unit but the one that its bound gives it.
        return {{*number}, rule_.wantedDimension().value_or(Dimension::Number)};
    }

private:
    ProcessId oneProcess() const {
        return selection_.process ? selection_.process : mainProcess(trace_, summarize(trace_, {}));
    }

    std::set<std::string> sampledNames() const {
        const StackTable& stacks = trace_.catalog.stacks;
        IdVector<StackId, char> isSeen(stacks.stackCount());
        std::set<std::string_view> names;
        forEachSampleIn(trace_, selection_, SampleSet::OnCpu, [&](const Sample& sample) {
            for (StackId stack = sample.stack; stack && std::exchange(isSeen[stack], 1) == 0;
                 stack = stacks[stack].parent) {
                names.insert(trace_.catalog.nameOf(stacks[stack].frame));
            }
        });
        return {names.begin(), names.end()};
    }

    /// The weight of the running samples whose stacks count. A timer cannot miss the middle of a
    /// run of them, so only each run, not each sample, is a matter of luck.
    template <class Counts>
    Measurement weighed(Counts counts) const {
        const Sampling& sampling = trace_.sampling;
        const bool isTimed = sampling.hasTimes && trace_.weightUnit == WeightUnit::Nanoseconds;
        std::map<ThreadId, Nanos> lastCounted;
        Estimate estimate{0, 0};
        double variance = 0;
        bool hasSamples = false;
        forEachSampleIn(trace_, selection_, SampleSet::OnCpu, [&](const Sample& sample) {
            hasSamples = true;
            if (!counts(sample.stack)) {
                return;
            }
            const auto weight = static_cast<double>(sample.weight);
            const auto [last, isFirst] = lastCounted.try_emplace(sample.thread);
            const bool continues =
                isTimed && !isFirst && asNumber(sample.time - last->second) < 1.5 * weight;
            last->second = sample.time;
            estimate.value += weight;
            variance += continues
                            ? 0
                            : weight * weight /
                                  static_cast<double>(std::max<std::uint64_t>(sample.count(), 1));
        });
        if (!hasSamples || samplesLackStates(trace_)) {
            throw NotMeasurable(explainNoSamples(trace_, SampleSet::OnCpu));
        }
        const bool areCounted = !sampling.weightOfOne && trace_.weightUnit != WeightUnit::Events;
        estimate.variance = areCounted ? std::optional(variance) : std::nullopt;
        return inDimension(estimate);
    }

    Measurement inDimension(Estimate weights) const {
        const std::optional<Nanos> period = trace_.sampling.period;
        if (trace_.weightUnit == WeightUnit::Samples && period) {
            const double each = asNumber(*period);
            return {{weights.value * each, weights.variance.value_or(0) * each * each},
                    Dimension::Time};
        }
        const std::map<WeightUnit, Dimension> dimensions{{WeightUnit::Nanoseconds, Dimension::Time},
                                                         {WeightUnit::Cycles, Dimension::Cycles},
                                                         {WeightUnit::Samples, Dimension::Samples}};
        return {weights, dimensions.contains(trace_.weightUnit) ? dimensions.at(trace_.weightUnit)
                                                                : Dimension::Number};
    }

    /// With the time in which they could be seen.
    std::pair<double, Nanos> recordedWakeups() const {
        const SelectionFilter filter(trace_, selection_);
        double count = 0;
        for (const ThreadId thread : trace_.threadLanes.ids()) {
            if (filter.has(thread) && !trace_.catalog[thread].isIdle) {
                forEachWakeup(trace_, thread, selection_.range,
                              [&](const QueueStay& stay) { count += filter.has(stay.to) ? 1 : 0; });
            }
        }
        return {count, selectsOnlyUntraced(trace_, selection_)
                           ? 0ns
                           : trace_.scheduledTimeIn(selection_.range)};
    }

    std::pair<double, Nanos> countedWakeups() const {
        const SelectionFilter filter(trace_, selection_);
        std::pair<double, Nanos> sum{};
        for (const TaskUse& use : taskUses(trace_, selection_.range)) {
            if (const std::optional<double> rate = use.interruptWakeups.value();
                rate && filter.has(use.process)) {
                sum = {sum.first + std::round(*rate * ratio(use.listed, 1s)),
                       std::max(sum.second, use.listed)};
            }
        }
        return sum;
    }

    const Rule& rule_;
    const Trace& trace_;
    const Selection& selection_;
};

} // namespace

Measurement measure(const Rule& rule, const Side& side) {
    // In the order of Rule::Subject.
    constexpr std::array kMeasures{&Measurer::cpu,     &Measurer::function,   &Measurer::interval,
                                   &Measurer::launch,  &Measurer::hitches,    &Measurer::memory,
                                   &Measurer::wakeups, &Measurer::eCoreShare, &Measurer::sql};
    Measurement result = (Measurer(rule, side).*kMeasures[indexOf(rule.subject)])();
    if (rule.wantedDimension().value_or(result.dimension) != result.dimension) {
        throw NotMeasurable("The recording weighs its samples in " +
                            std::string(nameOf(side.trace->weightUnit)) +
                            ", not in time. Use a bound in per cent.");
    }
    return result;
}

} // namespace corelane
