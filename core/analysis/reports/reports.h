#pragma once

#include "core/analysis/reports/table.h"

#include <span>

namespace corelane {

/// Each thread's time by phase, and what the threads waited in.
Report statesReport(const Trace& trace, const Selection& selection);

/// By reason, by who preempted whom, and by move between kinds of core.
Report preemptionsReport(const Trace& trace, const Selection& selection);

/// Who woke whom, where either is selected; by kind of waker; and by stack.
Report wakeupsReport(const Trace& trace, const Selection& selection);

/// System calls with their sizes and stacks, faults, disk transfers, and processes' starts and
/// exits.
Report callsReport(const Trace& trace, const Selection& selection);

/// Utilisation, saturation and errors, and a histogram of the delay in the run queue.
Report resourcesReport(const Trace& trace, const Selection& selection);

/// The time of each process, thread and function on each kind of core.
Report residencyReport(const Trace& trace, const Selection& selection);

struct HotOptions {
    bool byModule = false;
    /// Only the samples that were taken in the kernel, and of those only the kernel's frames.
    bool kernelOnly = false;
};

/// Highest self weight first.
Table hotFunctions(const Trace& trace, const Selection& selection, HotOptions options);

/// A tab of the window, and a command of corelane-cli.
struct ReportKind {
    /// Empty where the command has flags of its own.
    std::string_view command;
    std::string_view title;
    std::string_view description;
    Report (*make)(const Trace&, const Selection&);
    /// False when the recording lacks what its tables are made of. The window then hides the tab.
    bool (*appliesTo)(const Trace&);
    /// It is of what one tool or instrument records, and most recordings lack.
    bool isSpecific = false;
};

std::span<const ReportKind> reportKinds();

} // namespace corelane
