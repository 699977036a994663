#pragma once

#include "core/import/linux_tools/perf_record.h"
#include "core/import/linux_tools/tasks.h"

namespace corelane::text {

/// Gathers perf's scheduler events, and turns them into lanes once it is known whether they cover
/// the whole machine or only some processes.
class PerfScheduler {
public:
    /// A stretch in which a thread was off its core, and the stack that it left with.
    struct Wait {
        TimeRange range;
        ThreadId thread;
        StackId stack;
    };

    struct Event {
        enum class Kind : std::uint8_t {
            /// sched_switch, which names both threads.
            Switch,
            /// The two PERF_RECORD_SWITCH events, which name only one.
            In,
            Out,
            Wake
        };

        Nanos time{};
        Kind kind = Kind::Switch;
        /// What `from` becomes.
        ThreadState state = ThreadState::Unknown;
        CauseKind cause = CauseKind::Unknown;
        CoreId core{};
        /// The thread that leaves or wakes, and the one that arrives or is woken. None for idle.
        ThreadId from{};
        ThreadId to{};
        StackId stack{};
    };

    PerfScheduler(TextInput& input, Tasks& tasks) : input_(input), tasks_(tasks) {}

    /// Takes every record. False for an event that is not the scheduler's, or that cannot be read.
    bool add(const PerfHeader& header, Nanos time, ThreadId thread, StackId stack);

    /// Fills the table's lanes.
    std::vector<Wait> finish();

private:
    bool readSwitch(std::string_view fields, Event& event);
    bool readWake(std::string_view fields, Event& event);
    /// None for the idle thread.
    void followLife(const PerfHeader& header, Nanos time);
    ThreadId threadOf(std::uint64_t tid, std::string_view name);
    bool coversMachine() const;

    TextInput& input_;
    Tasks& tasks_;
    Column<Event> events_;
    std::map<ThreadId, Nanos> lastSeen_;
};

} // namespace corelane::text
