#pragma once

#include "core/model/trace.h"

#include <set>

namespace corelane {

/// The part of a trace that a figure is about. A member left as it is restricts nothing. Threads
/// may be of any process, and take the place of `process`.
struct Selection {
    TimeRange range = TimeRange::everything();
    ProcessId process{};
    std::set<ThreadId> threads{};
    std::set<CoreId> cores{};
    std::optional<CoreKind> coreKind{};
    /// Whether the other processes that had the pid of `process` are selected with it.
    bool coversPid = false;

    bool hasRange() const { return range != TimeRange::everything(); }
    bool narrowsCores() const { return coreKind || !cores.empty(); }
    /// None unless exactly one thread is selected.
    ThreadId onlyThread() const { return threads.size() == 1 ? *threads.begin() : ThreadId(); }
    bool operator==(const Selection&) const = default;
};

/// Answers "is it selected?" with a table look-up.
class SelectionFilter {
public:
    SelectionFilter(const Trace& trace, const Selection& selection);

    /// An unknown thread or core is selected only while nothing narrows threads or cores.
    bool has(ThreadId thread) const { return thread ? threads_[thread] != 0 : everyThread_; }
    bool has(CoreId core) const { return core ? cores_[core] != 0 : everyCore_; }
    bool has(ProcessId process) const { return process ? processes_[process] != 0 : everyThread_; }

    /// Calls `visit` with each selected sample, in time order.
    template <class Visit>
    void forEachSample(Visit visit) const {
        const Column<Sample>& samples = trace_.samples;
        const TimeRange range = trace_.sampling.hasTimes ? range_ : TimeRange::everything();
        const std::size_t end = firstFrom(samples, range.end);
        for (std::size_t i = firstFrom(samples, range.start); i < end; ++i) {
            const Sample& sample = samples[i];
            if (has(sample.thread) && has(sample.core)) {
                visit(sample);
            }
        }
    }

    /// The thread's time by state. With cores selected, only its time on them.
    ThreadTimes timesOf(ThreadId thread) const;

    /// The same, summed over the selected threads of a process.
    ThreadTimes timesOf(ProcessId process) const;

private:
    const Trace& trace_;
    TimeRange range_;
    bool everyThread_;
    bool everyCore_;
    IdVector<ProcessId, char> processes_;
    IdVector<ThreadId, char> threads_;
    IdVector<CoreId, char> cores_;
};

/// "Renderer (7412)", "2 processes with pid 7412", or empty when threads or nothing narrow it.
std::string describeProcess(const Trace& trace, const Selection& selection);
/// "main 0x1a", "3 threads", or empty when the selection has none.
std::string describeThreads(const Trace& trace, const Selection& selection);
/// "CPU 4", "3 cores", or empty when the selection has none. Leaves out the core kind.
std::string describeCoreSet(const Selection& selection);

/// These throw InputError when the trace has no such thing. Of several, they give the earliest.
ProcessId findProcess(const Trace& trace, Pid pid);
ThreadId findThread(const Trace& trace, Tid tid, ProcessId within);
/// With no process and no thread selected, the process that was recorded, if there is one.
Selection aboutTheTarget(const Trace& trace, Selection selection);
/// Every process that had the pid.
Selection selectPid(const Trace& trace, Pid pid);
/// Every thread of the selection that had the tid.
std::set<ThreadId> findThreads(const Trace& trace, Tid tid, const Selection& within);
CoreKind findCoreKind(const Trace& trace, std::string_view label);

/// The cores of one kind.
struct CoreGroup {
    CoreKind kind;
    std::vector<CoreId> cores;
};

/// Fastest kind first.
std::vector<CoreGroup> coreGroups(const Trace& trace);

} // namespace corelane
