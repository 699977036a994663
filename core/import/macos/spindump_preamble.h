#pragma once

#include "core/import/macos/call_graph.h"

namespace corelane::text {

/// What a spindump says between its header's fields and its first process.
class SpindumpPreamble {
public:
    explicit SpindumpPreamble(TextInput& input) : input_(input) {}

    void take(std::string_view line);

    /// Reports the processes that ran out of dispatch threads.
    void addThreadLimits(std::optional<TimeRange> range) const;

    /// For a report that is cut off before its call trees: makes the heaviest stack its samples.
    /// Returns their thread, or none when there is no such stack.
    ThreadId addHeaviestStack(ProcessId target);

private:
    TextInput& input_;
    std::vector<std::string> limitLines_;
    std::string heading_;
    std::vector<GraphNode> heaviest_;
    bool isInHeaviest_ = false;
};

} // namespace corelane::text
