#include "core/analysis/timeline/explanations.h"

#include "core/analysis/findings/demand.h"

#include <fmt/format.h>

namespace corelane {
namespace {

std::string otherThread(const Catalog& catalog, const Cause& cause) {
    const std::string name = catalog.labelOf(cause.other);
    return cause.otherPriority == Priority::Unknown
               ? name
               : fmt::format("{} at priority {}", name, numberOf(cause.otherPriority));
}

std::string explainIdleThread(const Catalog& catalog, ThreadId thread) {
    return fmt::format("The core had nothing to do. Instruments shows this as \"{}\", because each "
                       "core's idle thread belongs to the kernel.",
                       catalog.nameOf(catalog[thread].process));
}

std::string explainPreemption(const ThreadInterval& interval, const Cause& cause) {
    switch (cause.kind) {
    case CauseKind::Balanced:
        return explainBalancing();
    case CauseKind::Yielded:
        return "The thread gave up its core of its own accord, and then waited for another turn.";
    case CauseKind::Forced:
        if (cause.otherPriority != Priority::Unknown && cause.otherPriority > interval.priority) {
            return "A thread of higher priority needed the core, so this one had to wait.";
        }
        return "Another thread was given the core, as happens when a turn is used up and others "
               "are waiting.";
    default:
        return "The thread lost its core while it still had work. The recording does not say why.";
    }
}

std::string explainState(const ThreadInterval& interval, const Cause& cause) {
    switch (interval.state) {
    case ThreadState::Running:
        return interval.core ? "" : "The thread was running, but its core is not recorded.";
    case ThreadState::Runnable:
        return "The thread was ready to run, and waited for a free core.";
    case ThreadState::Preempted:
        return explainPreemption(interval, cause);
    case ThreadState::Interrupted:
        return "The core handled an interrupt. The thread kept the core and went on afterwards.";
    case ThreadState::Blocked:
        return "The thread waited for something other than a core: a lock, a message, a timer or "
               "I/O.";
    case ThreadState::Idle:
        return "The thread had no work, and was parked until some arrived.";
    case ThreadState::Terminated:
        return "The thread had ended.";
    case ThreadState::Throttled:
        return "The system held the thread back.";
    case ThreadState::Unknown:
        break;
    }
    return "The recording does not say what the thread was doing.";
}

std::string withCapExplained(std::string text, Priority priority) {
    if (priority == kThrottledPriority) {
        text += text.empty() ? "" : " ";
        text += "Priority 4 marks background work, which Apple silicon keeps on the E cores.";
    }
    return text;
}

} // namespace

std::string describeCause(const Catalog& catalog, const Cause& cause) {
    switch (cause.kind) {
    case CauseKind::Forced:
        if (cause.forcing == Forcing::QuantumExpired) {
            return "Used up its turn, and gave way to " + otherThread(catalog, cause);
        }
        return (cause.forcing == Forcing::Urgent ? "Urgently forced off by " : "Forced off by ") +
               otherThread(catalog, cause);
    case CauseKind::Balanced:
        return "Balanced off the core";
    case CauseKind::Yielded:
        return "Yielded to " + otherThread(catalog, cause);
    case CauseKind::WokenByThread:
        return "Woken by " + otherThread(catalog, cause);
    case CauseKind::WokenByTimer:
        return "Woken by a timer";
    case CauseKind::WokenByInterrupt:
        return "Woken by an interrupt";
    case CauseKind::Parked:
        return "Parked until dispatch has work for it";
    case CauseKind::Suspended:
        return "Suspended";
    case CauseKind::Unknown:
        break;
    }
    return std::string(catalog.strings[cause.text]);
}

std::string explainThreadInterval(const Catalog& catalog, ThreadId thread,
                                  const ThreadInterval& interval, const Cause& cause) {
    if (catalog[thread].isIdle) {
        return isOnCore(interval.state) ? explainIdleThread(catalog, thread)
                                        : "This idle thread runs only when its core has no work.";
    }
    const bool wantedCore = isOnCore(interval.state) || isWaitingForCore(interval.state);
    return withCapExplained(explainState(interval, cause),
                            wantedCore ? interval.priority : Priority::Unknown);
}

std::string explainCoreInterval(const Catalog& catalog, const CoreInterval& interval) {
    if (interval.idle) {
        return explainIdleThread(catalog, interval.thread);
    }
    if (!interval.thread) {
        return "The core was busy, but the recording does not say with which thread.";
    }
    return withCapExplained(interval.interrupt ? "An interrupt handler borrowed the core." : "",
                            interval.priority);
}

std::string explainThreadGap(LaneSource source) {
    if (source == LaneSource::Samples) {
        return "No sample caught the thread running here. Samples do not say what it waited for.";
    }
    if (source == LaneSource::CpuState) {
        return "The thread was on no core. The thread-state table would say why.";
    }
    return "The recording says nothing of the thread here. It may not have existed yet.";
}

std::string explainCoreGap(LaneSource source, bool beforeFirstInterval) {
    if (source == LaneSource::Samples) {
        return "No sample was taken on this core here. It was idle, or ran a process that was not "
               "being sampled.";
    }
    if (beforeFirstInterval) {
        return "What a core runs becomes known only at its first context switch in the recording.";
    }
    return "The core had nothing to run.";
}

std::string explainBalancing() {
    return "\"Balanced off\" means that the scheduler wanted the thread on another core, usually "
           "one of another kind. This is routine, and by itself is no sign of heat.";
}

std::string explainMissingRows() {
    return "The scheduler's record is cut off, was lost or does not reach here, so the core may "
           "have been busy.";
}

std::string explainSampled() {
    return "Estimated from samples: the thread was on this core at each of them, and may have left "
           "it in between.";
}

} // namespace corelane
