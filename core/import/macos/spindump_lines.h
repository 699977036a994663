#pragma once

#include "core/import/macos/call_graph.h"

/// The kinds of line in a spindump's call trees.
namespace corelane::text {

/// Reads "1-2" or "2".
std::optional<Steps> parseSteps(std::string_view text);

/// Reads "  *2  symbol + 8 (module + 3124) [0x18fcbdc34] (running) 1-2".
std::optional<GraphNode> parseSpindumpFrame(std::string_view line);

/// Applies a line such as "<process suppressed, IO tier 2>", which lists only what changed.
void applyStateLine(std::string_view line, Policy& policy);

} // namespace corelane::text
