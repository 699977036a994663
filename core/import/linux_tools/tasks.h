#pragma once

#include "core/import/text/text_input.h"

namespace corelane::text {

/// Linux threads, which tools often name without their process, and the spans of each.
class Tasks {
public:
    explicit Tasks(TextInput& input) : input_(input) {}

    /// A later name replaces an earlier one.
    ThreadId thread(std::uint64_t tid, std::string_view name = {});

    void setPid(std::uint64_t tid, std::uint64_t pid) { groupOf_[tid] = pid; }

    void addSpan(SpanKind kind, const Span& span) { spans_[{span.thread, kind}].append(span); }

    /// The process of a thread. Call it after `finish`.
    ProcessId processOf(ThreadId thread) const { return input_.catalog[thread].process; }

    /// Puts each thread in its process, or without one in a process of its own, and hands over
    /// the spans. `advice` says how to record the processes.
    void finish(std::string_view advice);

private:
    struct Task {
        ThreadId thread;
        std::string name;
    };

    std::uint64_t resolvePid(std::uint64_t tid);

    TextInput& input_;
    std::map<std::uint64_t, Task> tasks_;
    /// The pid, or another thread of the same process.
    std::map<std::uint64_t, std::uint64_t> groupOf_;
    std::map<std::pair<ThreadId, SpanKind>, Column<Span>> spans_;
};

} // namespace corelane::text
