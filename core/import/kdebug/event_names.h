#pragma once

#include "core/model/schedule/raw_event.h"

#include <string>

namespace corelane::kdebug {

/// Corelane's own name for an event: "context switch", "read", or else its class and its number.
std::string builtInName(EventId id);

} // namespace corelane::kdebug
