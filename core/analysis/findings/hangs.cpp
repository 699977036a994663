#include "core/analysis/findings/detectors.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/threads/thread_phases.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace corelane {
namespace {

/// Apple's own line between a delay and a hang.
constexpr Nanos kShortestHang = 250ms;

void describeHungThread(const Trace& trace, ThreadId thread, Finding& finding) {
    const PhaseTimes times = PhaseReader(trace).timesOf(thread, finding.range);
    const auto* const longest = std::ranges::max_element(times);
    if (const auto phase = static_cast<Phase>(longest - times.begin());
        *longest > 0ns && phase != Phase::Unknown) {
        finding.evidence.push_back(
            {fmt::format("{} was in the state {} for {} of it", trace.catalog.nameOf(thread),
                         nameOf(phase), formatPercent(ratio(*longest, finding.range.length()))),
             finding.range});
    }
    const Table hot = hotFunctions(trace, {.range = finding.range, .threads = {thread}}, {});
    if (!hot.rows.empty()) {
        finding.evidence.push_back(
            {"Its hottest function was " + formatCell(hot.rows.front().cells.back()),
             finding.range});
    }
}

/// The stack without the kernel's frames, which say little of what the program was doing.
StackId userPartOf(const Catalog& catalog, StackId stack) {
    const StackTable& stacks = catalog.stacks;
    while (stack && stacks[stack].parent &&
           stacks.originOf(stacks[stack].frame, catalog.strings) == CodeOrigin::Kernel) {
        stack = stacks[stack].parent;
    }
    return stack;
}

/// The innermost function that is known to be the program's own, or else the innermost of all.
std::string_view ownFunctionIn(const Catalog& catalog, StackId leaf, ProcessId process) {
    const StackTable& stacks = catalog.stacks;
    for (StackId stack = leaf; stack; stack = stacks[stack].parent) {
        const FrameId frame = stacks[stack].frame;
        if (const ImageId id = stacks[frame].image) {
            const bool hasOwnPath =
                stacks[id].path && stacks.originOf(frame, catalog.strings) == CodeOrigin::Program;
            if (hasOwnPath || stacks[id].name == catalog[process].name) {
                return catalog.nameOf(frame);
            }
        }
    }
    return catalog.nameOf(stacks[leaf].frame);
}

template <class Key>
std::pair<Key, std::uint64_t> commonest(const std::map<Key, std::uint64_t>& counts) {
    return *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
}

/// Calls `visit` with each of the thread's samples during the hang.
template <class Visit>
void forEachSampleIn(const Trace& trace, const Span& hang, ThreadId thread, Visit visit) {
    // A report without times was sampled during its own hangs, and during no others.
    if (!trace.sampling.hasTimes && !hang.note) {
        return;
    }
    const TimeRange range = trace.sampling.hasTimes ? hang.range() : TimeRange::everything();
    const std::size_t end = firstFrom(trace.samples, range.end + 1ns);
    for (std::size_t i = firstFrom(trace.samples, range.start); i < end; ++i) {
        if (const Sample& sample = trace.samples[i]; sample.thread == thread) {
            visit(sample);
        }
    }
}

/// The one that most of the hung thread's samples have, running or waiting.
StackId commonestStack(const Trace& trace, const Span& hang) {
    std::map<StackId, std::uint64_t> counts;
    forEachSampleIn(trace, hang, hang.thread, [&](const Sample& sample) {
        if (sample.stack) {
            counts[userPartOf(trace.catalog, sample.stack)] += sample.count();
        }
    });
    return counts.empty() ? StackId() : commonest(counts).first;
}

/// Where a report's samples show the thread to have waited most, and to have run most.
void describeSampledThread(const Trace& trace, const Span& hang, ThreadId thread,
                           Finding& finding) {
    const Catalog& catalog = trace.catalog;
    std::map<bool, std::map<StackId, std::uint64_t>> byState;
    std::uint64_t total = 0;
    forEachSampleIn(trace, hang, thread, [&](const Sample& sample) {
        total += sample.count();
        if (sample.stack) {
            byState[sample.onCpu][userPartOf(catalog, sample.stack)] += sample.count();
        }
    });
    for (const auto& [ran, stacks] : byState) {
        std::map<std::string_view, std::uint64_t> byFunction;
        std::map<std::string_view, std::map<StackId, std::uint64_t>> stacksIn;
        for (const auto& [stack, count] : stacks) {
            const std::string_view own = ownFunctionIn(catalog, stack, catalog[thread].process);
            byFunction[own] += count;
            stacksIn[own][stack] = count;
        }
        const auto [function, count] = commonest(byFunction);
        finding.evidence.push_back(
            {fmt::format("{} {} under {} in {} of its {}, {} {}", catalog.labelOf(thread),
                         ran ? "ran" : "waited", function, formatCount(count),
                         countOf(total, "sample"), count > 1 ? "most often at" : "at",
                         describeStack(catalog, commonest(stacksIn[function]).first)),
             finding.range});
    }
}

/// The note of a hang from a report lists its facts. Each thread that they name is described too.
void describeReportedHang(const Trace& trace, const Span& hang, Finding& finding) {
    const Catalog& catalog = trace.catalog;
    std::set<ThreadId> described;
    const auto describeOnce = [&](ThreadId thread) {
        // The stacks may be those of another file, which cannot tell running from waiting.
        if (thread && !samplesLackStates(trace) && described.insert(thread).second) {
            describeSampledThread(trace, hang, thread, finding);
        }
    };
    for (const Value fact : catalog.narratives.partsOf(hang.note)) {
        if (!fact.narrative()) {
            continue;
        }
        finding.evidence.push_back({catalog.describe(fact), hang.range()});
        describeOnce(hang.thread);
        for (const Value part : catalog.narratives.partsOf(fact.narrative())) {
            describeOnce(part.thread());
        }
    }
}

void addHang(Case& subject, const Span& hang) {
    const Trace& trace = subject.trace;
    const Nanos length = hang.range().length();
    Finding& finding = subject.add(FindingKind::Hang, Certainty::Recorded, hang.range());
    finding.title =
        fmt::format("{} did not respond for {}", subject.name(), formatDuration(length));
    finding.cost = length;
    finding.stack = hang.thread ? commonestStack(trace, hang) : StackId();
    finding.advice = {{"Move this work, or this wait, off the main thread. With the range and "
                       "the thread selected, the flame graph shows what it was."}};
    if (hang.note) {
        describeReportedHang(trace, hang, finding);
        if (!hang.isWhole()) {
            finding.title = subject.name() + " had stopped responding";
            finding.cost.reset();
        }
        return;
    }
    finding.standing = length >= kShortestHang ? Standing::Notable : Standing::Slight;
    finding.evidence = {
        {"Instruments recorded it as: " + std::string(trace.catalog.strings[hang.name]),
         hang.range()}};
    if (hang.thread) {
        describeHungThread(trace, hang.thread, finding);
    }
}

} // namespace

void findHangs(Case& subject) {
    const auto processOf = [](const SpanTrack& track) {
        return track.key.process;
    };
    for (const SpanTrack& track :
         std::ranges::equal_range(subject.trace.tracks, subject.process, {}, processOf)) {
        if (track.key.kind == SpanKind::Hang) {
            forEachStartingIn(
                track, TimeRange::everything(),
                [&](const Span& hang, std::size_t, std::size_t) { addHang(subject, hang); });
        }
    }
}

} // namespace corelane
