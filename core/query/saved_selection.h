#pragma once

#include "core/query/selection.h"

namespace corelane {

/// The ids may be none.
ProcessIdentity identityOf(const Trace& trace, ProcessId process);
ThreadIdentity identityOf(const Trace& trace, ThreadId thread);

/// None when the trace has no such thread.
ThreadId threadWithIdentity(const Trace& trace, const ThreadIdentity& identity);

SavedSelection savedFormOf(const Trace& trace, const Selection& selection);
/// What the trace lacks is left out.
Selection restoredSelection(const Trace& trace, const SavedSelection& saved);

} // namespace corelane
