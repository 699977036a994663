#pragma once

#include "core/analysis/transitions/transitions.h"

namespace corelane {

/// What was different after a transition: a table of figures, one of the threads that were balanced
/// off their cores, and one of the functions whose share changed. The last two may have no rows.
/// For a change of the machine's, the figures are of all processes.
Report beforeAndAfter(const std::shared_ptr<const Trace>& trace, const Transition& transition);

} // namespace corelane
