#pragma once

#include "core/import/text/text_input.h"

/// What the readers of the system's own reports share.
namespace corelane::text {

/// Makes the table the next run, if other reports came before it and no recording did.
void beginReport(Facts& facts, TraceBuilder& builder);

/// Reports are of different days, so a pid that an earlier one gave another name is a new process.
ProcessId internReportedProcess(TextInput& input, std::int64_t pid, std::string_view name);

/// "name [pid]", perhaps followed by "[unique pid N]" and "(suspended)".
struct ProcessLabel {
    std::string_view name;
    std::optional<std::int64_t> pid;
};
ProcessLabel parseProcessLabel(std::string_view label);

/// A row of kReportedEvents.
struct ReportedEvent {
    std::string_view kind;
    ProcessId process{};
    std::optional<TimeRange> range{};
    std::string what{};
    std::string detail{};
    ThreadId thread{};
};
void addReportedEvent(Facts& facts, Catalog& catalog, const ReportedEvent& event);

/// A row of kProcessStates.
struct ProcessSnapshot {
    ProcessId process{};
    std::optional<bool> napping{};
    std::optional<bool> background{};
    std::optional<std::uint64_t> threads{};
    std::optional<std::uint64_t> priority{};
    std::optional<double> cpuPercent{};
};
void addProcessState(TextInput& input, const ProcessSnapshot& state);

} // namespace corelane::text
