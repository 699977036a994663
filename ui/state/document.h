#pragma once

#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/timeline/priority_track.h"

#include <memory>

namespace corelane {
struct CoreShares;
struct SpanShares;
struct TableLanes;
struct ThreadShares;
} // namespace corelane

namespace corelane::ui {

/// What the timeline needs for one process, or for none. Made off the window's thread.
struct ProcessView {
    ProcessView(std::shared_ptr<const Trace> shown, ProcessId chosen);

    std::shared_ptr<const Trace> trace;
    ProcessId process;
    CoreUse coreUse;
    std::shared_ptr<const CoreShares> coreShares;
    std::vector<PriorityStep> priorities;
};

/// An open trace with the figures that never change. Made off the window's thread.
struct Document {
    /// Opens on the process with that pid, if given. Throws InputError when there is none.
    /// Otherwise it opens as the annotations have it, which default to the trace's own.
    Document(std::shared_ptr<const Trace> loaded, std::optional<Pid> pid,
             const std::optional<Annotations>& remembered = {});

    /// Whoever lets go of it last, another thread frees it.
    std::shared_ptr<const Trace> trace;
    Summary summary;
    Annotations annotations;
    std::shared_ptr<const ThreadShares> threadShares;
    std::shared_ptr<const SpanShares> spanShares;
    std::vector<std::shared_ptr<const TableLanes>> tableLanes;
    std::shared_ptr<const ProcessView> firstView;
    /// Neither the user nor the recording named the first view's process, so findings may.
    bool firstViewIsGuess = false;
};

} // namespace corelane::ui
