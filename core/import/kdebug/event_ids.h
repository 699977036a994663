#pragma once

#include "core/model/schedule/raw_event.h"

/// The events that trackers decode, by number: their names differ between the kernel's own tables.
namespace corelane::kdebug {

inline constexpr EventId kInterrupt{0x01050000};
inline constexpr EventId kFault{0x01300008};
inline constexpr EventId kSwitch{0x01400000};
inline constexpr EventId kHandoff{0x01400008};
inline constexpr EventId kMakeRunnable{0x01400018};
inline constexpr EventId kIdle{0x01400024};
inline constexpr EventId kDispatch{0x01400080};
inline constexpr EventId kAllowedCores{0x014000a0};
inline constexpr EventId kPathLookup{0x03010090};
inline constexpr EventId kProcessExit{0x04010004};

inline constexpr EventId kNewThread{0x07000004};
inline constexpr EventId kExec{0x07000008};
inline constexpr EventId kEndingThreadPid{0x07000010};
inline constexpr EventId kGlobalString{0x07010000};
inline constexpr EventId kNewThreadProcessName{0x07010004};
inline constexpr EventId kExecName{0x07010008};
inline constexpr EventId kExitingProcessName{0x0701000c};
inline constexpr EventId kThreadName{0x07010010};
inline constexpr EventId kPreviousThreadName{0x07010014};
inline constexpr EventId kLostEvents{0x07020008};
inline constexpr EventId kLateEvent{0x07020014};

inline constexpr EventId kImageMapA{0x1f050000};
inline constexpr EventId kImageMapB{0x1f050004};
inline constexpr EventId kImageUnmapA{0x1f050014};
inline constexpr EventId kImageUnmapB{0x1f050018};
inline constexpr EventId kSharedCacheA{0x1f050028};
inline constexpr EventId kSharedCacheB{0x1f05002c};
inline constexpr EventId kLaunch{0x1f070004};

inline constexpr EventId kSample{0x25000000};
inline constexpr EventId kSampledThread{0x25010004};
inline constexpr EventId kSampledSwitch{0x25010014};
inline constexpr EventId kKernelStackData{0x2502000c};
inline constexpr EventId kUserStackData{0x25020010};
inline constexpr EventId kKernelStackHeader{0x25020014};
inline constexpr EventId kUserStackHeader{0x25020018};
inline constexpr EventId kTimerFired{0x25030000};
inline constexpr EventId kTimerHandler{0x25030008};
inline constexpr EventId kLazyWait{0x25090004};

inline constexpr EventId kNapWithdrawn{0x26170000};
inline constexpr EventId kNapRequested{0x26170004};
inline constexpr EventId kProcessPolicy{0x26190010};
inline constexpr EventId kThreadPolicy{0x26190020};

inline constexpr EventId kSocketRead{0x2d020008};
inline constexpr EventId kSocketWrite{0x2d02000c};

inline constexpr std::uint32_t kMachClass = 0x01;
inline constexpr std::uint32_t kBsdClass = 0x04;
inline constexpr std::uint32_t kNameClass = 0x07;
inline constexpr std::uint32_t kKperfClass = 0x25;

// A class and a subclass, whose codes are numbers of their own.
inline constexpr std::uint32_t kMachTraps = 0x010c;
inline constexpr std::uint32_t kDiskIo = 0x0302;
inline constexpr std::uint32_t kSystemCalls = 0x040c;
inline constexpr std::uint32_t kSignposts = 0x210a;

inline bool isSwitch(const RawEvent& event) {
    return event.id() == kSwitch || event.id() == kHandoff;
}

} // namespace corelane::kdebug
