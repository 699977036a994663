#pragma once

#include "core/analysis/findings/finding.h"
#include "core/model/trace.h"

/// Whoever brings a recording of Linux has no use for Instruments' templates.
namespace corelane {

/// One of two sentences, by the system that was recorded.
std::string adviceFor(const Trace& trace, std::string_view onMac, std::string_view onLinux);

/// For a table that is empty because the recording has no thread states.
std::string explainNoThreadStates(const Trace& trace);

} // namespace corelane
