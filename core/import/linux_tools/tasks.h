#pragma once

#include "core/import/text/text_input.h"

namespace corelane::text {

/// Linux threads, which tools often name without their process, and the spans of each. Calls must
/// come in time order, since Linux gives the tid of a thread that has ended to another.
class Tasks {
public:
    explicit Tasks(TextInput& input) : input_(input) {}

    /// A later name replaces an earlier one.
    ThreadId thread(std::uint64_t tid, std::string_view name = {});

    /// `pid` may also be the tid of another thread of the process.
    void setPid(std::uint64_t tid, std::uint64_t pid) { tasks_[keyOf(tid)].group = keyOf(pid); }

    /// From now on the tid stands for a new thread, if its last has ended.
    void begin(std::uint64_t tid, std::optional<Nanos> time);
    void end(std::uint64_t tid, std::optional<Nanos> time);

    void addSpan(SpanKind kind, const Span& span) { spans_[{span.thread, kind}].append(span); }

    /// The process of a thread. Call it after `finish`.
    ProcessId processOf(ThreadId thread) const { return input_.catalog[thread].process; }

    /// Puts each thread in its process, or without one in a process of its own, and hands over
    /// the spans. `advice` says how to record the processes.
    void finish(std::string_view advice);

private:
    struct Key {
        std::uint64_t tid = 0;
        /// How many threads had the tid before.
        std::size_t generation = 0;

        auto operator<=>(const Key&) const = default;
    };

    struct Task {
        /// None for a task that is only spoken of.
        ThreadId thread;
        std::string name;
        /// The process's first thread, or another of its threads.
        std::optional<Key> group;
        Lifetime lifetime;
        bool hasEnded = false;
    };

    Key keyOf(std::uint64_t tid) const;
    Key leaderOf(Key member);
    std::map<Key, ProcessId> internProcesses();
    void addLifetimes();

    TextInput& input_;
    std::map<Key, Task> tasks_;
    /// Only of the tids that were reused.
    std::map<std::uint64_t, std::size_t> generations_;
    std::map<std::pair<ThreadId, SpanKind>, Column<Span>> spans_;
};

} // namespace corelane::text
