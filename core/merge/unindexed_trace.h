#pragma once

#include "core/base/progress.h"
#include "core/model/trace.h"

#include <memory>

namespace corelane {

/// A trace whose lanes are still plain columns that can be changed, as a saved file gives it.
struct UnindexedTrace {
    struct Track {
        TrackKey key;
        std::vector<Column<Span>> lanes;
    };

    /// Lacks its lanes, preemptions and tracks.
    Trace trace;
    IdVector<CoreId, Column<CoreInterval>> coreIntervals;
    IdVector<ThreadId, Column<ThreadInterval>> threadIntervals;
    std::vector<Track> tracks;
};

/// `coreKinds` is as in BuildOptions, and takes the place of kinds that were supplied before.
std::shared_ptr<const Trace> indexTrace(UnindexedTrace unindexed, std::string_view coreKinds,
                                        unsigned workers, const Progress& progress);

} // namespace corelane
