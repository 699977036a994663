// Who ran, and in which code.

#include "core/analysis/overview/statements.h"
#include "core/analysis/stacks/own_code.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr std::uint64_t kFewSamples = 20;

using Weights = std::map<std::string, std::uint64_t>;

/// The selected samples by stack, with what their weights are of.
struct HotStacks {
    std::vector<std::pair<StackId, std::uint64_t>> stacks;
    SampleTotals totals;
    /// "used 40.9 s of CPU time"
    std::string amount;
};

/// Every wait ends in the scheduler, which says nothing of what it was for.
StackId aboveScheduler(const Catalog& catalog, StackId stack) {
    stack = userPartOf(catalog, stack);
    while (catalog.stacks[stack].parent &&
           (contains(catalog.nameOf(catalog.stacks[stack].frame), "schedule") ||
            catalog.nameOf(catalog.stacks[stack].frame).starts_with("finish_task_switch"))) {
        stack = catalog.stacks[stack].parent;
    }
    return stack;
}

HotStacks hotStacksOf(const Trace& trace, const Selection& selection) {
    const Catalog& catalog = trace.catalog;
    const bool lacksStates = samplesLackStates(trace);
    const bool onlyWaits =
        !lacksStates && !trace.sampling.hasTimes && !hasSamplesIn(trace, SampleSet::OnCpu);
    const SampleSet set =
        lacksStates ? SampleSet::WallClock : (onlyWaits ? SampleSet::Waiting : SampleSet::OnCpu);
    const StackAmounts amounts = stackAmounts(trace, selection, set);
    HotStacks hot{{}, amounts.withoutStack, {}};
    bool leftOutWaits = false;
    for (const StackId stack : amounts.byStack.ids()) {
        const SampleTotals amount = amounts.byStack[stack];
        if (amount.weight == 0) {
            continue;
        }
        // Where waiting is not marked, idle threads would bury the rest.
        if (lacksStates &&
            isWaitingCall(catalog.nameOf(catalog.stacks[userPartOf(catalog, stack)].frame))) {
            leftOutWaits = true;
            continue;
        }
        hot.stacks.emplace_back(onlyWaits ? aboveScheduler(catalog, stack) : stack, amount.weight);
        hot.totals += amount;
    }
    const std::string weight = formatWeight(hot.totals.weight, amounts.unit);
    if (amounts.unit == WeightUnit::Nanoseconds) {
        hot.amount = onlyWaits ? "has " + weight + " of waiting"
                               : "used " + weight + " of CPU time, by its samples";
    } else {
        hot.amount = "has " + weight + (leftOutWaits ? " outside the calls that wait" : "");
    }
    return hot;
}

bool isNamed(const Catalog& catalog, FrameId frame) {
    return hasName(catalog.stacks[frame], catalog.strings) &&
           !catalog.nameOf(frame).starts_with("[");
}

/// Addresses would split one function into many, so frames without names go by their image.
std::string placeNameOf(const Catalog& catalog, FrameId frame) {
    const ImageId image = catalog.stacks[frame].image;
    if (isNamed(catalog, frame)) {
        return briefNameOf(catalog, frame);
    }
    return image && catalog.stacks[image].name
               ? "unnamed code of " + std::string(catalog.strings[catalog.stacks[image].name])
               : "";
}

/// What is asked of each frame many times.
class FrameFacts {
public:
    struct Facts {
        std::string name;
        bool isOwn = false;
        bool tells = false;
    };

    FrameFacts(const Catalog& catalog, ProcessId process) : catalog_(catalog), process_(process) {}

    const Facts& operator[](FrameId frame) {
        const auto [entry, isNew] =
            known_.try_emplace({catalog_.stacks.functionOf(frame), catalog_.stacks[frame].image});
        if (isNew) {
            const bool tells = isNamed(catalog_, frame) && !isBoilerplate(catalog_.nameOf(frame));
            entry->second = {placeNameOf(catalog_, frame),
                             tells && isOwnCode(catalog_, frame, process_), tells};
        }
        return entry->second;
    }

private:
    const Catalog& catalog_;
    ProcessId process_;
    std::map<std::pair<FunctionId, ImageId>, Facts> known_;
};

/// False when the stacks can tell no more.
bool stateHottestFunction(OverviewDraft& draft, const HotStacks& hot, FrameFacts& frames,
                          const std::string& whose) {
    const StackTable& stacks = draft.trace.catalog.stacks;
    Weights leaves;
    for (const auto& [stack, weight] : hot.stacks) {
        leaves[frames[stacks[stack].frame].name] += weight;
    }
    const std::uint64_t unplaced = leaves[""];
    leaves[""] = 0;
    const auto [hottest, weight] = heaviestOf(leaves);
    if (2 * unplaced > hot.totals.weight || weight == 0) {
        draft.add(
            Topic::HotPath,
            fmt::format(
                "{} {}, but {} of it is at addresses that have no names. The Images table says "
                "which symbols to fetch.",
                whose, hot.amount, formatPercent(fraction(unplaced, hot.totals.weight))));
        return false;
    }
    if (const std::uint64_t samples = hot.totals.count;
        samples > 2 && samples < kFewSamples && weight * samples <= 2 * hot.totals.weight) {
        draft.add(Topic::HotPath,
                  fmt::format("{} has only {}, too few to show where its time went.", whose,
                              countOf(samples, "sample")));
        return false;
    }
    Weights callers;
    for (const auto& [leaf, own] : hot.stacks) {
        StackId stack = frames[stacks[leaf].frame].name == hottest ? leaf : StackId();
        while (stack && !frames[stacks[stack].frame].isOwn) {
            stack = stacks[stack].parent;
        }
        callers[stack ? frames[stacks[stack].frame].name : ""] += stack ? own : 0;
    }
    const auto [caller, called] = heaviestOf(callers);
    std::string blame;
    if (called > 0 && caller != hottest && 5 * called >= weight) {
        blame = called == weight ? ", under " + caller
                                 : fmt::format(", {} of that under {}",
                                               formatPercent(fraction(called, weight)), caller);
    }
    const std::string share =
        weight == hot.totals.weight
            ? "All of it"
            : "The most, " + formatPercent(fraction(weight, hot.totals.weight)) + ",";
    draft
        .add(Topic::HotPath,
             fmt::format("{} {}. {} is in {}{}.", whose, hot.amount, share, hottest, blame))
        .function = hottest.starts_with("unnamed code") ? "" : hottest;
    return true;
}

/// The frames of a stack that are still to be gone down, the outermost last.
struct Walk {
    std::vector<const FrameFacts::Facts*> left;
    std::uint64_t weight = 0;
};

/// Of the frames that tell something, the program's own if it has any.
std::vector<Walk> walksOf(const StackTable& stacks, const HotStacks& hot, FrameFacts& frames) {
    std::vector<Walk> walks;
    std::uint64_t underOwnCode = 0;
    for (const auto& [leaf, weight] : hot.stacks) {
        Walk& walk = walks.emplace_back(Walk{{}, weight});
        for (StackId stack = leaf; stack; stack = stacks[stack].parent) {
            if (const FrameFacts::Facts& facts = frames[stacks[stack].frame]; facts.tells) {
                walk.left.push_back(&facts);
            }
        }
        underOwnCode += std::ranges::any_of(walk.left, &FrameFacts::Facts::isOwn) ? weight : 0;
    }
    for (Walk& walk : walks) {
        std::erase_if(walk.left, [&](const auto* facts) {
            return !facts->isOwn && 4 * underOwnCode >= hot.totals.weight;
        });
    }
    return walks;
}

void stateHeaviestPath(OverviewDraft& draft, const HotStacks& hot, FrameFacts& frames) {
    constexpr double kMinShare = 0.1;
    constexpr double kSamePlateau = 0.9;
    constexpr std::size_t kMaxSteps = 4;
    std::vector<Walk> walks = walksOf(draft.trace.catalog.stacks, hot, frames);
    std::vector<std::pair<std::string_view, double>> steps;
    while (true) {
        std::erase_if(walks, [](const Walk& walk) { return walk.left.empty(); });
        std::map<std::string_view, std::uint64_t> next;
        for (const Walk& walk : walks) {
            next[walk.left.back()->name] += walk.weight;
        }
        if (next.empty() || fraction(heaviestOf(next).second, hot.totals.weight) < kMinShare) {
            break;
        }
        const std::string_view name = heaviestOf(next).first;
        const double share = fraction(next[name], hot.totals.weight);
        // Of the frames that pass nearly all on, the innermost says most.
        const bool isRepeat =
            std::ranges::count(steps, name, &std::pair<std::string_view, double>::first) > 0;
        if (!isRepeat && !steps.empty() && share >= kSamePlateau * steps.back().second) {
            steps.pop_back();
        }
        if (!isRepeat) {
            steps.emplace_back(name, share);
        }
        std::erase_if(walks, [name](const Walk& walk) { return walk.left.back()->name != name; });
        for (Walk& walk : walks) {
            walk.left.pop_back();
        }
    }
    if (steps.size() > kMaxSteps) {
        steps.erase(steps.begin() + 1, steps.end() - kMaxSteps + 1);
    }
    std::vector<std::string> parts;
    parts.reserve(steps.size());
    for (const auto& [name, share] : steps) {
        parts.push_back(fmt::format("{} ({})", name, formatPercent(share)));
    }
    if (!steps.empty() &&
        (steps.size() > 1 || !contains(draft.statements.back().text, steps.front().first))) {
        Statement& statement =
            draft.add(Topic::HotPath, "The heaviest path is " + join(parts, " → ") + ".");
        statement.function = steps.back().first;
    }
}

void stateBusiestThread(OverviewDraft& draft) {
    const Trace& trace = draft.trace;
    std::map<std::pair<Tid, ThreadId>, std::uint64_t> weights;
    std::uint64_t all = 0;
    std::vector<std::uint64_t> byThread(trace.catalog.threads().size());
    SelectionFilter(trace, draft.subject).forEachSample([&](const Sample& sample) {
        if (sample.onCpu && sample.thread) {
            byThread[sample.thread.index()] += sample.weight;
        }
    });
    for (const ThreadId thread : trace.catalog.threads().ids()) {
        if (const std::uint64_t weight = byThread[thread.index()]; weight > 0) {
            weights[{trace.catalog[thread].tid, thread}] = weight;
            all += weight;
        }
    }
    if (weights.empty() || !trace.sampling.hasTimes || !draft.subject.process) {
        return;
    }
    const auto [thread, weight] = heaviestOf(weights);
    const std::string name = trace.catalog.nameOf(thread.second);
    Statement& statement = draft.add(
        Topic::HotPath, weights.size() == 1
                            ? "All of the work was on " + name + "."
                            : fmt::format("The work was on {}. The busiest, {}, did {} of it.",
                                          countOf(weights.size(), "thread"), name,
                                          formatPercent(fraction(weight, all))));
    statement.place.thread = thread.second;
    statement.isDetail = true;
}

std::string describeUse(const Catalog& catalog, const ProcessSummary& entry) {
    return fmt::format("{} ({})", catalog.nameOf(entry.process),
                       formatDuration(entry.cpu.value_or(0ns)));
}

} // namespace

void stateWhoRan(OverviewDraft& draft) {
    constexpr std::size_t kMaxNamed = 3;
    const Trace& trace = draft.trace;
    std::vector<std::string> busiest;
    std::size_t ran = 0;
    Nanos total = 0ns;
    for (const ProcessSummary& entry : draft.summary.processes) {
        if (entry.cpu > 0ns && ++ran <= kMaxNamed) {
            busiest.push_back(describeUse(trace.catalog, entry));
        }
        total += entry.cpu.value_or(0ns);
    }
    const bool isOfTarget =
        trace.info.target && trace.info.target == draft.subject.process && !trace.samples.empty();
    if (ran > 1 && !isOfTarget) {
        draft
            .add(Topic::HotPath, fmt::format("{} used {} of CPU time, most of all {}.",
                                             countOf(ran, "process", "processes"),
                                             formatDuration(total), join(busiest, ", ")))
            .place.process = draft.summary.processes.front().process;
    }
    if (!draft.subject.process || !trace.hasScheduling() || hasSamplesIn(trace, SampleSet::OnCpu)) {
        return;
    }
    const SelectionFilter filter(trace, draft.subject);
    std::map<std::pair<Tid, ThreadId>, Nanos> times;
    for (const ThreadId thread : trace.threadsOf[draft.subject.process]) {
        times[{trace.catalog[thread].tid, thread}] =
            filter.has(thread) ? filter.timesOf(thread).onCore() : 0ns;
    }
    if (const Nanos cpu = filter.timesOf(draft.subject.process).onCore(); cpu > 0ns) {
        const auto [thread, time] = heaviestOf(times);
        draft
            .add(Topic::HotPath,
                 fmt::format("{} ran for {} in {} of the scheduler's record, {} of it on {}.",
                             draft.name(), formatDuration(cpu),
                             formatDuration(trace.scheduledTimeIn(draft.subject.range)),
                             formatPercent(ratio(time, cpu)), trace.catalog.nameOf(thread.second)))
            .place.thread = thread.second;
    }
}

void stateHotCode(OverviewDraft& draft) {
    const HotStacks hot = hotStacksOf(draft.trace, draft.subject);
    FrameFacts frames(draft.trace.catalog, draft.subject.process);
    if (!hot.stacks.empty() &&
        stateHottestFunction(draft, hot, frames,
                             draft.subject.process ? draft.name() : "The input")) {
        stateHeaviestPath(draft, hot, frames);
    }
    stateBusiestThread(draft);
}

} // namespace corelane
