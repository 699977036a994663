#include "core/analysis/overview/core_use.h"

namespace corelane {

CoreUse::CoreUse(const Trace& trace, ProcessId process)
    : trace_(&trace), classify_{&trace.catalog, process} {
    for (const CoreLane& lane : trace.coreLanes) {
        indexes_.add(ShareIndex<Classifier>(lane.intervals(), classify_));
    }
}

std::vector<CoreUse::Shares> CoreUse::sharesOf(CoreId core, std::span<const Nanos> edges) const {
    std::vector<Shares> buckets;
    buckets.reserve(edges.size());
    indexes_[core].forEachBucket(trace_->coreLanes[core].intervals(), edges,
                                 [&buckets](std::size_t, const auto& shares) {
                                     buckets.push_back({shares[kOwn], shares[kOthers]});
                                 });
    return buckets;
}

std::vector<CoreUse::CoresByTier> CoreUse::coresInUse(std::span<const Nanos> edges) const {
    std::vector<CoresByTier> buckets(edges.empty() ? 0 : edges.size() - 1);
    for (const CoreId core : trace_->cores) {
        const std::size_t tier = indexOf(trace_->catalog[core].kind.tier());
        const std::vector<Shares> shares = sharesOf(core, edges);
        for (std::size_t i = 0; i < shares.size(); ++i) {
            buckets[i][tier] += ratio(shares[i].own, edges[i + 1] - edges[i]);
        }
    }
    return buckets;
}

double runningShare(const Trace& trace, ThreadId thread, TimeRange range) {
    range = range.clippedTo(trace.scheduled);
    return ratio(ThreadTimes(trace.threadLanes[thread].shares(range)).onCore(),
                 trace.scheduledTimeIn(range));
}

Nanos withheldTime(const Trace& trace, std::span<const CoreId> cores, TimeRange range) {
    Nanos time = 0ns;
    for (const CoreMaskSpan& mask : trace.coreMasks) {
        const auto withheld =
            std::ranges::count_if(cores, [&mask](CoreId core) { return !mask.allows(core); });
        time += withheld * mask.range.clippedTo(range).length();
    }
    return time;
}

double busyShare(const Trace& trace, std::span<const CoreId> cores, TimeRange range) {
    range = range.clippedTo(trace.scheduled);
    Nanos busy = 0ns;
    for (const CoreId core : cores) {
        busy += trace.coreLanes[core].shares(range)[CoreClassifier::kBusy];
    }
    return ratio(busy, trace.scheduledTimeIn(range) * std::ssize(cores));
}

} // namespace corelane
