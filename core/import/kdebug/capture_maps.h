#pragma once

#include "core/import/kdebug/capture.h"

/// The parts of a raw file that describe the machine. All throw DamagedData.
namespace corelane::kdebug {

inline constexpr std::size_t kThreadEntrySize = 32;
inline constexpr std::size_t kCpuMapHeaderSize = 8;

void readThreadMap(Bytes entries, Capture& capture);

/// With its header.
void readCpuMap(Bytes map, Capture& capture);

/// The binary property list of the model and the system.
void readMachinePlist(Bytes plist, Capture& capture);

/// Takes the names of processes and threads, and notes the processes that were napping.
void readStackshot(Bytes items, Capture& capture);

} // namespace corelane::kdebug
