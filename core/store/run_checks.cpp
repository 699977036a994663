#include "core/store/run_checks.h"

#include "core/base/bytes.h"
#include "core/base/workers.h"
#include "core/model/tables/reading_limits.h"
#include "core/store/numbers.h"

#include <functional>

namespace corelane::store {
namespace {

template <class Items, class Projection = std::identity>
bool noneIsNone(const Items& items, Projection idOf = {}) {
    return std::ranges::all_of(
        items, [&](const auto& item) { return static_cast<bool>(std::invoke(idOf, item)); });
}

bool listsAreWhole(const UnindexedTrace& run) {
    const Trace& trace = run.trace;
    const auto listsThreads = [](const std::vector<ThreadId>& threads) {
        return noneIsNone(threads);
    };
    const auto isPossible = [](const auto& entry) {
        return entry.first && isMoment(entry.second.start.value_or(0ns)) &&
               isMoment(entry.second.end.value_or(0ns));
    };
    return noneIsNone(trace.cores) && noneIsNone(trace.processes) &&
           std::ranges::all_of(trace.lifetimes, isPossible) &&
           std::ranges::all_of(trace.threadsOf, listsThreads) &&
           isMoment(trace.duration.value_or(0ns)) && trace.duration.value_or(0ns) >= 0ns;
}

/// A stack that was its own ancestor would never end.
bool stacksEnd(const UnindexedTrace& run) {
    const StackTable& stacks = run.trace.catalog.stacks;
    for (const StackId id : IdRange<StackId>(stacks.stackCount())) {
        if (stacks[id].parent && stacks[id].parent >= id) {
            return false;
        }
    }
    return true;
}

bool narrativesAreWhole(const UnindexedTrace& run) {
    const Catalog& catalog = run.trace.catalog;
    const auto& [ends, bits, kinds] = catalog.narratives.columns();
    const IdCounts counts{.strings = catalog.strings.size(),
                          .processes = catalog.processes().size(),
                          .threads = catalog.threads().size(),
                          .cores = catalog.cores().size(),
                          .stacks = catalog.stacks.stackCount(),
                          .narratives = ends.size()};
    bool isWhole =
        std::is_sorted(ends.begin(), ends.end()) && (ends.empty() || ends.back() == bits.size());
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        isWhole = isWhole && counts.allowValue({bits[i], kinds[i]});
    }
    return isWhole;
}

template <class T>
bool isInTimeOrder(const Column<T>& items) {
    return std::ranges::is_sorted(items, {}, &T::time);
}

bool rowsAreInOrder(const UnindexedTrace& run) {
    return isInTimeOrder(run.trace.samples) && isInTimeOrder(run.trace.events);
}

bool isLane(const Column<Span>& spans) {
    Nanos end = Nanos::min();
    return std::ranges::all_of(spans, [&end](const Span& span) {
        return std::exchange(end, span.end) <= span.start && span.start <= span.end;
    });
}

/// Calls, faults and transfers are looked up by their thread.
bool spansAreOfTheirTrack(const UnindexedTrace& run) {
    return std::ranges::all_of(run.tracks, [](const UnindexedTrace::Track& track) {
        const auto isOwn = [&track](const Span& span) {
            return span.thread == track.key.thread;
        };
        return !track.key.thread ||
               std::ranges::all_of(track.lanes, [&isOwn](const Column<Span>& lane) {
                   return std::ranges::all_of(lane, isOwn);
               });
    });
}

bool samplingIsPossible(const UnindexedTrace& run) {
    const Sampling& sampling = run.trace.sampling;
    return sampling.weightOfOne != 0U && sampling.period.value_or(0ns) >= 0ns &&
           isMoment(sampling.period.value_or(0ns));
}

bool readingsArePossible(const UnindexedTrace& run) {
    return toolTablesArePossible(run.trace.data);
}

bool tracksAreInOrder(const UnindexedTrace& run) {
    return std::ranges::is_sorted(run.tracks, {}, &UnindexedTrace::Track::key) &&
           std::ranges::all_of(run.tracks, [](const UnindexedTrace::Track& track) {
               return !track.lanes.empty() && std::ranges::all_of(track.lanes, isLane);
           });
}

struct Check {
    bool (*holds)(const UnindexedTrace&);
    const char* fault;
};

constexpr std::array kChecks{Check{tracksAreInOrder, "a track is out of order"},
                             Check{spansAreOfTheirTrack, "a span is in another thread's track"},
                             Check{samplingIsPossible, "its rate of sampling is impossible"},
                             Check{readingsArePossible, "a reading is impossible"},
                             Check{narrativesAreWhole, "a narrative refers to nothing"},
                             Check{rowsAreInOrder, "its rows are out of order"},
                             Check{stacksEnd, "a stack has no end"},
                             Check{listsAreWhole, "a list refers to nothing"}};

} // namespace

void checkRun(const UnindexedTrace& run, unsigned workers) {
    parallelFor(kChecks.size(), workers, [&run](std::size_t i) {
        if (!kChecks[i].holds(run)) {
            throw DamagedData(kChecks[i].fault);
        }
    });
}

} // namespace corelane::store
