#pragma once

#include "core/model/trace.h"

namespace corelane {

/// Where samples were taken at context switches, a wait has a weight only if a sample was taken as
/// it ended. This gives the others, such as those that outlast the recording, to the samples of
/// weight 0 beside them. It needs the lanes and the tracks; without thread states it leaves a note.
void weighUnsampledWaits(Trace& trace);

} // namespace corelane
