#include "core/analysis/threads/culprits.h"

#include "core/analysis/stacks/own_code.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

std::string_view waitedFor(const Wait& wait) {
    switch (wait.phase) {
    case Phase::Lock:
        return wait.isIpc ? "waited for another process"
                          : (wait.isGuess ? "waited" : "waited for a lock");
    case Phase::Disk:
        return "waited for the disk";
    case Phase::Network:
        return "waited for the network";
    case Phase::Swapping:
        return "waited for swapped memory";
    case Phase::Sleeping:
        return "slept";
    case Phase::Suspended:
        return "was suspended";
    default:
        return "waited";
    }
}

std::string placeOf(const Catalog& catalog, ThreadId thread, StackId stack, const Span* call) {
    if (stack) {
        return " " + describePlace(catalog, stack, catalog[thread].process);
    }
    return call != nullptr ? " in " + std::string(catalog.strings[call->name]) : "";
}

std::string describeCulprit(const Catalog& catalog, const Culprit& culprit,
                            const CriticalPath& path) {
    const PathPiece& piece = culprit.piece;
    const std::string who = piece.thread == path.thread
                                ? catalog.nameOf(piece.thread)
                                : "Meanwhile " + catalog.labelOf(piece.thread);
    const std::string time = fmt::format("for {} ({})", formatDuration(culprit.time),
                                         formatPercent(ratio(culprit.time, path.range.length())));
    const std::string place = placeOf(catalog, piece.thread, culprit.stack, piece.wait.within);
    if (piece.state == ThreadState::Running) {
        return fmt::format("{} ran {}{}{}", who, time, place.empty() ? "" : ", most of all", place);
    }
    if (piece.state == ThreadState::Runnable) {
        return fmt::format("{} waited for a core {}{}", who, time,
                           piece.other ? ", which " + catalog.labelOf(piece.other) + " had" : "");
    }
    return fmt::format("{} {} {}{}{}", who, waitedFor(piece.wait), time, place,
                       piece.other ? ", until " + catalog.labelOf(piece.other) + " woke it" : "");
}

/// The longest of the thread's own waits that the path follows to another thread.
std::optional<std::pair<ThreadInterval, ThreadId>> longestFollowedWait(const Trace& trace,
                                                                       const CriticalPath& path) {
    std::optional<std::pair<ThreadInterval, ThreadId>> longest;
    const auto lengthOf = [&path](const ThreadInterval& wait) {
        return wait.range().clippedTo(path.range).length();
    };
    trace.threadLanes[path.thread].forEachIn(path.range, [&](const ThreadInterval& interval) {
        const auto last = std::ranges::partition_point(path.pieces, [&](const PathPiece& piece) {
            return piece.range.end < std::min(interval.end, path.range.end);
        });
        if (last != path.pieces.end() && last->thread != path.thread &&
            (!longest || lengthOf(interval) > lengthOf(longest->first))) {
            longest = {interval, last->thread};
        }
    });
    return longest;
}

} // namespace

std::vector<Culprit> culpritsOf(const Trace& trace, const CriticalPath& path) {
    std::map<std::tuple<ThreadId, ThreadState, Phase, ThreadId>, std::pair<Culprit, StackTally>>
        groups;
    for (const PathPiece& piece : path.pieces) {
        auto& [culprit, stacks] =
            groups[{piece.thread, piece.state, piece.wait.phase, piece.other}];
        culprit.piece = piece.range.length() > culprit.piece.range.length() ? piece : culprit.piece;
        culprit.time += piece.range.length();
        stacks.add(piece.stack, static_cast<std::uint64_t>(piece.range.length().count()));
    }
    std::vector<Culprit> culprits;
    for (auto& entry : groups) {
        auto& [culprit, stacks] = entry.second;
        culprit.stack =
            stacks.blame(trace.catalog, trace.catalog[culprit.piece.thread].process).stack;
        culprits.push_back(culprit);
    }
    std::ranges::sort(culprits, {},
                      [](const Culprit& c) { return std::pair(-c.time, c.piece.range.start); });
    return culprits;
}

std::string reasonFor(const Catalog& catalog, const PathPiece& piece) {
    if (piece.state == ThreadState::Runnable) {
        return piece.other ? "behind " + catalog.labelOf(piece.other) : "";
    }
    return joinWithDots({describeWait(catalog, piece.wait),
                         piece.other ? "woken by " + catalog.labelOf(piece.other) : ""});
}

Explanation explainStretch(const Trace& trace, ThreadId thread, TimeRange range) {
    constexpr std::size_t kMaxCulprits = 3;
    constexpr double kMinShare = 0.1;
    const Catalog& catalog = trace.catalog;
    const CriticalPath path = criticalPath(trace, thread, range);
    const auto isLarge = [&path](Nanos time) {
        return ratio(time, path.range.length()) >= kMinShare;
    };
    Explanation explanation;
    Nanos blamed = 0ns;
    if (const auto followed = longestFollowedWait(trace, path)) {
        const auto& [interval, waker] = *followed;
        const TimeRange part = interval.range().clippedTo(path.range);
        const Wait wait = WaitClassifier(trace).classify(thread, interval);
        if (isLarge(part.length())) {
            blamed = part.length();
            explanation.stack = userPartOf(catalog, stackOfWait(trace, thread, interval.range()));
            explanation.sentences.push_back(
                {fmt::format("{} {} for {}{}, until {} woke it", catalog.nameOf(thread),
                             waitedFor(wait), formatDuration(part.length()),
                             placeOf(catalog, thread, explanation.stack, wait.within),
                             catalog.labelOf(waker)),
                 part, thread});
        }
    }
    std::size_t told = 0;
    for (const Culprit& culprit : culpritsOf(trace, path)) {
        if (culprit.piece.state == ThreadState::Unknown || (told > 0 && !isLarge(culprit.time))) {
            continue;
        }
        if (culprit.piece.thread == thread && culprit.stack && culprit.time > blamed) {
            blamed = culprit.time;
            explanation.stack = culprit.stack;
        }
        if (++told <= kMaxCulprits) {
            explanation.sentences.push_back(
                {describeCulprit(catalog, culprit, path), path.range, culprit.piece.thread});
        }
    }
    return explanation;
}

} // namespace corelane
