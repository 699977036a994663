#include "ui/state/document.h"

namespace corelane::ui {

ProcessView::ProcessView(std::shared_ptr<const Trace> shown, ProcessId chosen)
    : trace(std::move(shown)), process(chosen), coreUse(*trace, chosen) {
    if (process) {
        priorities = priorityTrack(*trace, process);
    }
}

Document::Document(std::shared_ptr<const Trace> loaded, std::optional<Pid> pid)
    : trace(std::move(loaded)), summary(summarize(*trace, {})), diagnosis(diagnose(*trace, {})) {
    ProcessId process = mainProcess(*trace, summary);
    if (pid) {
        process = findProcess(*trace, *pid);
    } else if (process != trace->info.target && !diagnosis.findings.empty()) {
        process = diagnosis.findings.front().process;
    }
    firstView = std::make_shared<ProcessView>(trace, process);
}

} // namespace corelane::ui
