#include "core/import/kdebug/event_counts.h"

#include "core/import/kdebug/event_ids.h"

namespace corelane::kdebug {
namespace {

struct IdKey {
    EventId id;

    bool operator==(const IdKey&) const = default;
    std::uint64_t hash() const { return hashOf(id); }
};

} // namespace

EventCounts countEvents(const Column<RawEvent>& events, const Progress& progress) {
    EventCounts eventCounts;
    InternTable<Id<IdKey>, IdKey> ids;
    IdVector<Id<IdKey>, std::uint64_t> counts;
    forEachEvent(events, events.size(), progress, [&](const RawEvent& event, std::size_t) {
        ++counts.ensure(ids.intern({event.id()}));
        if (event.cpu != RawEvent::kNoCpu) {
            eventCounts.logsMachEvents[event.cpu] |= event.eventClass() == kMachClass;
            eventCounts.lacksThreads[event.cpu] |= !event.thread;
        }
    });
    for (const auto key : ids.ids()) {
        eventCounts.counts[ids[key].id] = counts[key];
    }
    return eventCounts;
}

} // namespace corelane::kdebug
