#pragma once

#include "core/analysis/threads/call_kinds.h"
#include "core/analysis/threads/phase.h"
#include "core/model/trace.h"

namespace corelane {

/// What a blocked thread was waiting for.
struct Wait {
    Phase phase = Phase::Unknown;
    /// The call serves both for locks and for waiting for work.
    bool isGuess = false;
    /// It waited for another process to answer or take a message. That counts as Lock.
    bool isIpc = false;
    /// The call or fault that it was in, or null.
    const Span* within = nullptr;
};

/// Joins waits with the calls and faults around them. It remembers what it has looked up, so each
/// thread needs its own.
class WaitClassifier {
public:
    explicit WaitClassifier(const Trace& trace) : trace_(trace) {}

    /// For an interval that is off the cores and not waiting for one.
    Wait classify(ThreadId thread, const ThreadInterval& interval);

    CallKind kindOf(const Span& call);

private:
    /// When each descriptor came to stand for a file, a socket, or neither.
    using Descriptors = std::map<std::pair<std::uint64_t, Nanos>, Phase>;

    Wait inCall(const Span& call);
    Phase onDescriptor(const Span& call);
    Descriptors descriptorsOf(ProcessId process);

    const Trace& trace_;
    IdVector<StringId, std::optional<CallKind>> kinds_;
    std::map<ProcessId, Descriptors> descriptors_;
};

/// Swapping, Disk, or else Lock: any other fault waits only for a lock in the kernel.
Phase phaseOfFault(std::string_view name);

/// "Lock, in psynch_mutexwait". Empty when nothing is known.
std::string describeWait(const Catalog& catalog, const Wait& wait);

} // namespace corelane
