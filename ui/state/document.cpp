#include "ui/state/document.h"

#include "core/analysis/timeline/lane_shares.h"
#include "core/analysis/timeline/table_lanes.h"
#include "core/query/saved_selection.h"
#include "ui/state/standing_worker.h"

namespace corelane::ui {
namespace {

/// Giving gigabytes back takes long, and the last owner is usually the window's thread.
std::shared_ptr<const Trace> freedInBackground(std::shared_ptr<const Trace> trace) {
    static StandingWorker pool;
    auto* owner = new std::shared_ptr<const Trace>(std::move(trace));
    return {owner->get(), [owner](const Trace*) {
                pool.start([owner] { delete owner; });
            }};
}

} // namespace

ProcessView::ProcessView(std::shared_ptr<const Trace> shown, ProcessId chosen)
    : trace(std::move(shown)),
      process(chosen),
      coreUse(*trace, chosen),
      coreShares(std::make_shared<CoreShares>(coreSharesByKind(*trace, chosen, {}))) {
    if (process) {
        priorities = priorityTrack(*trace, process);
    }
}

Document::Document(std::shared_ptr<const Trace> loaded, std::optional<Pid> pid,
                   const std::optional<Annotations>& remembered)
    : trace(freedInBackground(std::move(loaded))),
      summary(summarize(*trace, {})),
      annotations(remembered.value_or(trace->annotations)) {
    ProcessId process = pid ? findProcess(*trace, *pid) : mainProcess(*trace, summary);
    if (pid) {
        annotations.view.reset();
    } else if (annotations.view) {
        process = restoredSelection(*trace, annotations.view->selection).process;
    }
    firstViewIsGuess = !pid && !annotations.view && (!process || process != trace->info.target);
    threadShares = std::make_shared<ThreadShares>(threadSharesByKind(*trace, {}));
    spanShares = std::make_shared<SpanShares>(sharesOfSpans(*trace));
    tableLanes = lanesOfTables(*trace);
    firstView = std::make_shared<ProcessView>(trace, process);
}

} // namespace corelane::ui
