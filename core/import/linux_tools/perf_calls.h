#pragma once

#include "core/import/linux_tools/linux_names.h"
#include "core/import/linux_tools/perf_record.h"
#include "core/import/linux_tools/tasks.h"

namespace corelane::text {

/// Pairs the entries and exits of perf's raw_syscalls and syscalls tracepoints.
class PerfCalls {
public:
    PerfCalls(TextInput& input, Tasks& tasks) : input_(input), tasks_(tasks) {}

    /// Looks for the architecture, which gives call numbers their names, in a comment or a frame.
    void seeText(std::string_view line);

    /// False for an event that is no system call's.
    bool add(const PerfHeader& header, Nanos time, ThreadId thread, StackId stack);

    void finish();

private:
    struct Call {
        Span span;
        /// For a call whose name must wait for the architecture.
        std::optional<std::uint64_t> number;
    };

    void enter(const Call& call);
    void leave(Call call, std::optional<std::int64_t> result);
    void inferArchitecture();

    TextInput& input_;
    Tasks& tasks_;
    Architecture architecture_ = Architecture::Unknown;
    Column<Call> calls_;
    /// By thread, the index of the call that it is in.
    std::map<ThreadId, std::size_t> open_;
};

} // namespace corelane::text
