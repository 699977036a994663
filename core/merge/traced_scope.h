#pragma once

#include "core/model/facts.h"
#include "core/model/trace.h"

namespace corelane {

/// Whose scheduling a recording says that it follows.
enum class TracedScope { Unknown, Target, AllProcesses };

/// When Instruments traces only its target, its tables still give each other thread the state that
/// it had at the start, as if that lasted to the end. This takes those rows out of `threads` and of
/// the tables' narratives, and notes what the lanes omit. The lanes' sources must be chosen
/// already.
void leaveOutUntraced(Trace& trace, const std::vector<Facts*>& tables, TracedScope declared,
                      const IdVector<CoreId, Column<CoreInterval>>& cores,
                      IdVector<ThreadId, Column<ThreadInterval>>& threads);

} // namespace corelane
