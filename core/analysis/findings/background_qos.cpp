#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/evidence.h"
#include "core/analysis/findings/policy_episodes.h"
#include "core/analysis/findings/qos_record.h"
#include "core/analysis/timeline/priority_track.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// Half a thread or more wants a core at priority 4.
constexpr Series::Rise kCappedWork{0.5, kShortestEpisode, 100ms};

/// In threads on slow cores or in the queue. On an idle Intel Mac a low priority costs nothing.
constexpr double kMinHeldBack = 0.25;

struct Workers {
    std::size_t capped = 0;
    std::size_t decayed = 0;
    bool mainIsFree = false;
};

/// Whether the thread came down to 4 a step at a time, as a busy thread's priority decays.
bool hasDecayed(const ThreadLane& lane, TimeRange range) {
    Priority last = Priority::Unknown;
    lane.forEachIn(
        {range.start - 1s, range.start + kFallTolerance}, [&last](const ThreadInterval& interval) {
            last = wantsCore(interval.state) && !isCapped(interval.priority) ? interval.priority
                                                                             : last;
        });
    return last < kLowestBeforeJump;
}

Workers workersIn(const Trace& trace, ProcessId process, TimeRange range) {
    Workers workers;
    for (const ThreadId thread : trace.threadsOf[process]) {
        const ThreadVerdict verdict = judgeThread(trace.threadLanes[thread], range);
        if (verdict == ThreadVerdict::Capped) {
            ++(hasDecayed(trace.threadLanes[thread], range) ? workers.decayed : workers.capped);
        }
        workers.mainIsFree = workers.mainIsFree ||
                             (verdict == ThreadVerdict::Free && seemsMain(trace.catalog, thread));
    }
    return workers;
}

void addQosEpisode(Case& subject, TimeRange range) {
    const Trace& trace = subject.trace;
    const Workers workers = workersIn(trace, subject.process, range);
    const QosRecord record = qosOfCappedThreads(trace, subject.process, range);
    const bool policyIsNormal = policyIsKnown(trace, subject.process, range);
    const bool isRecorded = record == QosRecord::Background;
    const bool isInferred = record == QosRecord::None && workers.capped > workers.decayed &&
                            (workers.mainIsFree || policyIsNormal);
    const ThreadTimes times = timesIn(trace, subject.process, range);
    const Nanos heldBack = subject.survey.speeds.onSlow(times) + times.waitingForCore();
    if (ratio(heldBack, range.length()) < kMinHeldBack) {
        return;
    }
    if (!isRecorded && !isInferred) {
        if (record == QosRecord::None && workers.capped > workers.decayed) {
            subject.doubt(
                FindingKind::BackgroundQos, range,
                fmt::format("Busy threads of {} were at priority 4 from {}, but the input "
                            "does not have their QoS.",
                            trace.catalog.labelOf(subject.process), formatRange(range)),
                howToRecordScheduler(trace));
        }
        return;
    }
    Finding& finding = subject.add(FindingKind::BackgroundQos,
                                   isRecorded ? Certainty::Recorded : Certainty::Inferred, range);
    finding.title = fmt::format("Background QoS held back the workers of {} for {}", subject.name(),
                                formatDuration(range.length()));
    const bool fell = measureEffect(trace, subject.justBefore(range), finding);
    finding.standing = fell ? Standing::Notable : Standing::Routine;
    finding.evidence.push_back(
        {countOf(workers.capped + workers.decayed, "thread") + " ran at priority 4", range});
    if (isRecorded) {
        finding.evidence.push_back({"The QoS table has them at background QoS", range});
    }
    addCoreUse(trace, finding);
    judgeHeat(trace, finding);
    if (policyIsNormal || workers.mainIsFree) {
        finding.ruledOut.push_back(std::string("App Nap and background policy: ") +
                                   (policyIsNormal ? "the kernel recorded both as off"
                                                   : "the main thread kept its priority"));
    }
    finding.advice = {{"Work that someone is waiting for needs a higher QoS. Look for queues, "
                       "tasks and threads at "
                       ".background, and for work that inherits that from its caller.",
                       "DispatchQueue.global(qos: .userInitiated)"}};
}

} // namespace

void findBackgroundQos(Case& subject, const Demand& demand) {
    Series work =
        demand.seriesOf([](const Demand::Level& level) { return std::min(level.capped, 1.0); });
    subject.clearExplained(work);
    for (const TimeRange range : work.rises(kCappedWork)) {
        addQosEpisode(subject, range);
    }
}

} // namespace corelane
