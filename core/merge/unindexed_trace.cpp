#include "core/merge/unindexed_trace.h"

#include "core/base/workers.h"
#include "core/merge/lane_builder.h"
#include "core/merge/supplied_core_kinds.h"
#include "core/merge/table_builder.h"

#include <set>

namespace corelane {
namespace {

void relabelCores(Trace& trace, std::string_view letters) {
    forgetSuppliedCoreKinds(trace);
    const std::size_t count = supplyCoreKinds(trace, letters);
    std::set<CoreId> cores(trace.cores.begin(), trace.cores.end());
    for (const CoreId core : IdRange<CoreId>(count)) {
        cores.insert(core);
    }
    trace.cores.assign(cores.begin(), cores.end());
}

} // namespace

std::shared_ptr<const Trace> indexTrace(UnindexedTrace unindexed, std::string_view coreKinds,
                                        unsigned workers, const Progress& progress) {
    auto trace = std::make_shared<Trace>(std::move(unindexed.trace));
    if (!coreKinds.empty()) {
        relabelCores(*trace, coreKinds);
    }
    unindexed.coreIntervals.resize(trace->catalog.cores().size());
    indexLanes(*trace, std::move(unindexed.coreIntervals), std::move(unindexed.threadIntervals),
               workers, progress);

    indexTables(*trace);
    trace->tracks.resize(unindexed.tracks.size());
    parallelFor(unindexed.tracks.size(), workers, [&](std::size_t i) {
        progress.throwIfCancelled();
        SpanTrack& track = trace->tracks[TrackId(i)];
        track.key = unindexed.tracks[i].key;
        for (Column<Span>& lane : unindexed.tracks[i].lanes) {
            track.lanes.emplace_back(std::move(lane));
        }
    });
    return trace;
}

} // namespace corelane
