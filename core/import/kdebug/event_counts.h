#pragma once

#include "core/base/progress.h"
#include "core/model/catalog/catalog.h"
#include "core/model/schedule/raw_event.h"

#include <array>

namespace corelane::kdebug {

/// Calls `visit(event, place)` for each of the first `count` events. Throws Cancelled.
template <class Events, class Visit>
void forEachEvent(Events& events, std::size_t count, const Progress& progress, Visit visit) {
    std::size_t place = 0;
    events.forEachRun(0, count, [&](auto run) {
        progress.throwIfCancelled();
        for (auto& event : run) {
            visit(event, place++);
        }
    });
}

/// What kinds of event a stream holds.
struct EventCounts {
    std::map<EventId, std::uint64_t> counts;
    /// By CPU number.
    std::array<bool, Catalog::kMaxCores> logsMachEvents{};
    /// By CPU number: whether one of its events names no thread.
    std::array<bool, Catalog::kMaxCores> lacksThreads{};
};

EventCounts countEvents(const Column<RawEvent>& events, const Progress& progress);

} // namespace corelane::kdebug
