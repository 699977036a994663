#pragma once

#include "core/analysis/stacks/call_tree.h"
#include "core/query/folded_stack.h"

#include <ostream>

namespace corelane {

struct FoldOptions {
    SampleSet samples = SampleSet::OnCpu;
    /// Write weights in the trace's unit, not numbers of samples. Without it, a file that has
    /// no such numbers gives its own values.
    bool weights = false;
    /// Start each stack with a frame for its process and one for its thread.
    bool threads = false;
    Transforms transforms{};
};

/// Writes one sorted line for each distinct stack, `root;…;leaf N`, and returns how many.
/// A semicolon inside a name becomes a comma, since it would split the frame.
std::size_t writeFolded(std::ostream& out, const Trace& trace, const Selection& selection,
                        const FoldOptions& options);

} // namespace corelane
