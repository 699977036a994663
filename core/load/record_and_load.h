#pragma once

#include "core/load/load.h"
#include "core/record/recorder.h"

namespace corelane {

struct Recorded {
    std::shared_ptr<const Trace> trace;
    std::filesystem::path file{};
    /// The process that was asked for, if the trace has it.
    std::optional<Pid> pid{};
    /// On the recording of it. Those of the import are the trace's.
    Notes notes{};
};

/// The plan for this machine, with the command's program found.
record::Plan planHere(record::Request request, const record::Host& host);

/// Records, and judges by the result and not by the recorder's status. Throws InputError with the
/// cause and the remedy when nothing opens, OutputError, and Cancelled. Whatever was recorded
/// stays on the disk, unless a saved file has all of it.
Recorded recordAndLoad(const record::Plan& plan, const record::Supervision& supervision);

} // namespace corelane
