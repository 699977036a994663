#include "core/import/kdebug/census.h"

#include "core/import/kdebug/event_ids.h"

namespace corelane::kdebug {
namespace {

struct IdKey {
    EventId id;

    bool operator==(const IdKey&) const = default;
    std::uint64_t hash() const { return hashOf(id); }
};

} // namespace

Census takeCensus(const Column<RawEvent>& events, const Progress& progress) {
    Census census;
    InternTable<Id<IdKey>, IdKey> ids;
    IdVector<Id<IdKey>, std::uint64_t> counts;
    forEachEvent(events, events.size(), progress, [&](const RawEvent& event, std::size_t) {
        ++counts.ensure(ids.intern({event.id()}));
        if (event.cpu != RawEvent::kNoCpu) {
            census.logsMachEvents[event.cpu] |= event.eventClass() == kMachClass;
            census.lacksThreads[event.cpu] |= !event.thread;
        }
    });
    for (const auto key : ids.ids()) {
        census.counts[ids[key].id] = counts[key];
    }
    return census;
}

} // namespace corelane::kdebug
