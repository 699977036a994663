#include "core/analysis/checks/conditions.h"

#include "core/analysis/overview/summary.h"
#include "core/analysis/overview/thermal.h"
#include "core/analysis/transitions/transitions.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace corelane {
namespace {

/// What the runs of one side had to work with.
struct SideConditions {
    /// The mean share of each kind of core, by its label.
    std::map<std::string, double> kindShares;
    std::map<std::string, Nanos> restrictions;
    std::map<std::string, Nanos> heat;
    std::set<std::string> machines;
    std::set<std::string> programs;

    explicit SideConditions(std::span<const Side> runs) {
        for (const Side& run : runs) {
            add(*run.trace, run.selection, 1.0 / static_cast<double>(runs.size()));
        }
    }

    void add(const Trace& trace, const Selection& selection, double weight) {
        const Summary summary = summarize(trace, selection);
        for (const KindShare& kind : summary.kindShares) {
            kindShares[kind.kind.label()] += kind.share * weight;
        }
        const ProcessId process =
            selection.process ? selection.process : mainProcess(trace, summary);
        const StateHistory history = stateHistoryOf(trace);
        for (const StateSpan& span : history.stripOf(process)) {
            if (span.state != ProcessState::Normal && span.range.overlaps(selection.range)) {
                restrictions[fmt::format("{} ({})", span.name, nameOf(span.certainty))] +=
                    span.range.clippedTo(selection.range).length();
            }
        }
        for (const ThermalPeriod& period : thermalPeriods(trace)) {
            if (const std::string_view state = trace.catalog.strings[period.state];
                !isCalm(state) && period.range.overlaps(selection.range)) {
                heat[std::string(state)] += period.range.clippedTo(selection.range).length();
            }
        }
        machines.insert(joinWithDots({trace.info.device, trace.info.system}));
        programs.insert(selection.process ? trace.catalog.nameOf(selection.process) : "");
        machines.erase("");
        programs.erase("");
    }

    std::string describeKinds() const {
        std::vector<std::string> parts;
        for (auto kind = kindShares.rbegin(); kind != kindShares.rend(); ++kind) {
            parts.push_back(kind->first + " " + formatPercent(kind->second));
        }
        return join(parts, " and ");
    }

    void describeHindrances(std::string_view side, std::vector<std::string>& sentences) const {
        for (const auto& [name, time] : restrictions) {
            sentences.push_back(fmt::format("{}, the process spent {} in this state: {}.", side,
                                            formatDuration(time), name));
        }
        for (const auto& [state, time] : heat) {
            sentences.push_back(
                fmt::format("{}, the machine was hot: its thermal state was {} for {}.", side,
                            state, formatDuration(time)));
        }
    }
};

bool ranOnOtherKinds(const SideConditions& a, const SideConditions& b) {
    constexpr double kMinDifference = 0.1;
    return !b.kindShares.empty() && std::ranges::any_of(a.kindShares, [&b](const auto& kind) {
        const auto other = b.kindShares.find(kind.first);
        return std::abs(kind.second - (other == b.kindShares.end() ? 0 : other->second)) >=
               kMinDifference;
    });
}

} // namespace

std::vector<std::string> describeConditions(std::span<const Side> before,
                                            std::span<const Side> after) {
    const SideConditions earlier(before);
    const SideConditions later(after);
    std::vector<std::string> sentences;
    if (ranOnOtherKinds(earlier, later)) {
        sentences.push_back(fmt::format("The sides ran on different kinds of core: {} before, {} "
                                        "after. The same work takes longer on slower cores.",
                                        earlier.describeKinds(), later.describeKinds()));
    }
    earlier.describeHindrances("Before", sentences);
    later.describeHindrances(before.empty() ? "In the recording" : "After", sentences);
    const auto compare = [&sentences](std::string_view what, const std::set<std::string>& a,
                                      const std::set<std::string>& b) {
        if (!a.empty() && !b.empty() && a != b) {
            sentences.push_back(fmt::format("The sides are of different {}: {} before, {} after.",
                                            what, join({a.begin(), a.end()}, ", "),
                                            join({b.begin(), b.end()}, ", ")));
        }
    };
    compare("machines or systems", earlier.machines, later.machines);
    compare("programs", earlier.programs, later.programs);
    return sentences;
}

} // namespace corelane
