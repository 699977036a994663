#pragma once

#include "core/analysis/reports/table.h"
#include "tests/support/test.h"

/// What tests ask of a loaded trace.
namespace corelane::test {

ThreadId threadWith(const Trace& trace, std::uint64_t tid);
ProcessId processWith(const Trace& trace, int pid);

/// "Running 0-10, Blocked 10-30", in microseconds, with any cause in brackets.
QString laneOf(const Trace& trace, std::uint64_t tid);

/// Those of all tracks of the kind, by start.
std::vector<Span> spansOf(const Trace& trace, SpanKind kind);

/// A line for each row of the table with that key, with these columns as the user sees them.
QString rowsOf(const Report& report, std::string_view tableKey, std::string_view columnKeys);

/// Folded stacks of the waiting threads, by weight.
QString foldedWaits(const Trace& trace);
/// The same of all threads, running or waiting.
QString foldedWallClock(const Trace& trace);

} // namespace corelane::test
