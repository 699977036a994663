#pragma once

#include "core/merge/traced_scope.h"
#include "core/model/catalog/core_kind.h"
#include "core/model/ids.h"

#include <string_view>

/// Some facts exist only in Instruments' display labels: thread names, process names, core kinds.
namespace corelane::instruments {

/// "Main Thread" from "Main Thread 0x1577 (app, pid: 565)" or "Main Thread (0x1577) (…)". A label
/// without the tid is all name.
std::string_view threadNameIn(std::string_view label, Tid tid);

/// "java" from "java (23369)". Empty for Instruments' stand-ins, such as "Process (46259)".
std::string_view processNameIn(std::string_view label, Pid pid);

/// From "CPU 4 (P Core)" or "CPU 4 (Performance)".
CoreKind coreKindIn(std::string_view label);

/// From a table's attribute `target-pid`.
TracedScope scopeIn(std::string_view targetPid);

/// "stat64" from "BSC_stat64", and a Mach trap from its "MSC_" name, as Instruments shows them.
std::string_view callNameIn(std::string_view raw);

/// The leaf function of an address stack, from "NAME ← (8 other frames)". Empty for an address.
std::string_view leafNameIn(std::string_view label);

} // namespace corelane::instruments
