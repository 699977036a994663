#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/detectors.h"
#include "core/analysis/stacks/own_code.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/threads/critical_path.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/base/text.h"
#include "core/record/commands.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace corelane {
namespace {

/// Apple's own line between a delay and a hang.
constexpr Nanos kShortestHang = 250ms;

/// The innermost function that is known to be the program's own, or else the innermost of all.
std::string_view ownFunctionIn(const Catalog& catalog, StackId leaf, ProcessId process) {
    const FrameId own = ownFrameIn(catalog, leaf, process);
    return catalog.nameOf(own ? own : catalog.stacks[leaf].frame);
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
    return counts.empty() ? StackId() : heaviestOf(counts).first;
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
        const auto [function, count] = heaviestOf(byFunction);
        finding.evidence.push_back(
            {fmt::format("{} {} under {} in {} of its {}, {} {}", catalog.labelOf(thread),
                         ran ? "ran" : "waited", function, formatCount(count),
                         countOf(total, "sample"), count > 1 ? "most often at" : "at",
                         describeStack(catalog, heaviestOf(stacksIn[function]).first)),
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
    finding.thread = hang.thread;
    finding.advice = usualAdviceFor(FindingKind::Hang);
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
        addExplanation(trace, hang.thread, finding);
    }
}

/// A process that is suspended in the middle of a turn has not hung.
bool wasInBackground(const Case& subject, TimeRange range) {
    const SpanTrack* periods =
        trackOf(subject.trace, {.process = subject.process, .kind = SpanKind::LifeCycle});
    const Span* period = spanAt(periods, range.middle());
    const std::string_view name =
        period != nullptr ? subject.trace.catalog.strings[period->name] : "";
    return name.starts_with("Suspended") ||
           (name.starts_with("Background") && subject.survey.platform == Platform::AppleDevice);
}

void addLongTurn(Case& subject, const BusyTurn& turn) {
    const std::string length = formatDuration(turn.range.length());
    Finding& finding = subject.add(FindingKind::Hang, Certainty::Inferred, turn.range);
    finding.title = fmt::format("{} did not respond for {}", subject.name(), length);
    finding.cost = turn.range.length();
    finding.evidence = {{"Its main run loop did not wait for events for " + length, turn.range}};
    finding.alsoPossible = {"A program that has no windows may keep nobody waiting."};
    finding.advice = usualAdviceFor(FindingKind::Hang);
    finding.standing = Standing::Routine;
    addExplanation(subject.trace, turn.thread, finding);
}

bool stackHas(const Catalog& catalog, StackId stack,
              std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(catalog.stacks.framesOf(stack), [&](FrameId frame) {
        return std::ranges::count(names, catalog.nameOf(frame)) > 0;
    });
}

bool waitsForLock(const Catalog& catalog, StackId stack) {
    return stackHas(catalog, stack,
                    {"__psynch_mutexwait", "__psynch_rw_rdlock", "__psynch_rw_wrlock",
                     "_os_unfair_lock_lock_slow", "__DISPATCH_WAIT_FOR_QUEUE__"});
}

/// `sample` has no times, but takes at most a sample a millisecond.
void findStuckMainThread(Case& subject) {
    constexpr std::uint64_t kMinSamples = 250;
    constexpr double kStuckShare = 0.95;
    const Trace& trace = subject.trace;
    const Catalog& catalog = trace.catalog;
    const ThreadId main = mainThreadOf(trace, subject.process);
    StackTally stacks;
    std::uint64_t awayFromLoop = 0;
    std::uint64_t locked = 0;
    std::set<ThreadId> othersLocked;
    for (const Sample& sample : trace.samples) {
        if (!main || !sample.thread || catalog[sample.thread].process != subject.process) {
            continue;
        }
        const bool isLocked = waitsForLock(catalog, sample.stack);
        if (sample.thread == main) {
            stacks.add(sample.stack, sample.count());
            locked += isLocked ? sample.count() : 0;
            awayFromLoop +=
                stackHas(catalog, sample.stack,
                         {"NSApplicationMain", "UIApplicationMain", "-[NSApplication run]"}) &&
                        !stackHas(catalog, sample.stack, {"__CFRunLoopServiceMachPort"})
                    ? sample.count()
                    : 0;
        } else if (isLocked && sample.count() >= kMinSamples) {
            othersLocked.insert(sample.thread);
        }
    }
    const bool isLocked = fraction(locked, stacks.total()) >= kStuckShare;
    if (stacks.total() < kMinSamples ||
        (!isLocked && fraction(awayFromLoop, stacks.total()) < kStuckShare)) {
        return;
    }
    Finding& finding = subject.add(FindingKind::Hang, Certainty::Inferred, {});
    const StackTally::Blame blame = stacks.blame(catalog, subject.process);
    finding.title =
        subject.name() + (isLocked ? " was stuck on a lock" : " did not get back to its events");
    finding.stack = blame.stack;
    finding.thread = main;
    finding.evidence = {
        {fmt::format("Its main thread {} in {} of its {}",
                     isLocked ? "waited for a lock" : "was away from its run loop's wait",
                     formatCount(isLocked ? locked : awayFromLoop),
                     countOf(stacks.total(), "sample")),
         {}},
        {fmt::format("It was most often {}", describePlace(catalog, blame.stack, subject.process)),
         {}}};
    if (isLocked && !othersLocked.empty()) {
        finding.alsoPossible = {"A deadlock: " + countOf(othersLocked.size(), "other thread") +
                                " waited for a lock too."};
    }
    finding.advice = usualAdviceFor(FindingKind::Hang);
    if (isLocked) {
        finding.advice.push_back({"`sample` does not say who holds a lock. A spindump does.",
                                  record::spindumpCommand()});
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
    if (std::ranges::count(subject.findings, FindingKind::Hang, &Finding::kind) > 0) {
        return;
    }
    for (const BusyTurn& turn : itemsOf(subject.survey.turns, subject.process)) {
        if (turn.range.length() >= kShortestHang && !wasInBackground(subject, turn.range)) {
            addLongTurn(subject, turn);
        }
    }
    if (std::ranges::count(subject.trace.tables, "sample", &TableInfo::name) > 0 &&
        samplesLackStates(subject.trace)) {
        findStuckMainThread(subject);
    }
}

} // namespace corelane
