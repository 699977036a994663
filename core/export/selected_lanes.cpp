#include "core/export/selected_lanes.h"

namespace corelane {

std::vector<ThreadId> selectedThreads(const Trace& trace, const SelectionFilter& filter) {
    const Catalog& catalog = trace.catalog;
    std::vector<ThreadId> threads;
    for (const ThreadId thread : trace.threadLanes.ids()) {
        if (filter.has(thread) && !catalog[thread].isIdle) {
            threads.push_back(thread);
        }
    }
    std::ranges::sort(threads, {}, [&catalog](ThreadId id) {
        const Thread& thread = catalog[id];
        return std::pair(thread.process ? catalog[thread.process].pid : Pid(), thread.tid);
    });
    return threads;
}

std::vector<TrackId> selectedTracks(const Trace& trace, const SelectionFilter& filter) {
    std::vector<TrackId> tracks;
    for (const TrackId id : trace.tracks.ids()) {
        const TrackKey& key = trace.tracks[id].key;
        const bool selected =
            key.thread ? filter.has(key.thread) : !key.process || filter.has(key.process);
        if (selected && hasLanes(key.kind)) {
            tracks.push_back(id);
        }
    }
    // Not by their ids, whose order can vary from load to load.
    const Catalog& catalog = trace.catalog;
    std::ranges::sort(tracks, {}, [&](TrackId id) {
        const TrackKey& key = trace.tracks[id].key;
        return std::tuple(key.process ? std::optional(catalog[key.process].pid) : std::nullopt,
                          key.thread ? std::optional(catalog[key.thread].tid) : std::nullopt,
                          key.core, key.kind, catalog.strings[key.name],
                          catalog.strings[key.subsystem], catalog.strings[key.category]);
    });
    return tracks;
}

} // namespace corelane
