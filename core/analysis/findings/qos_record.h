#pragma once

#include "core/model/trace.h"

namespace corelane {

enum class QosRecord { None, Background, Higher };

/// What the QoS table says that the process's threads at priority 4 had asked for. A nap leaves a
/// thread's QoS as it is.
QosRecord qosOfCappedThreads(const Trace& trace, ProcessId process, TimeRange range);

} // namespace corelane
