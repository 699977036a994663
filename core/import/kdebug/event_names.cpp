#include "core/import/kdebug/event_names.h"

#include "core/import/kdebug/call_names.h"
#include "core/import/kdebug/event_ids.h"

#include <fmt/format.h>

#include <array>

namespace corelane::kdebug {
namespace {

struct Named {
    EventId id;
    std::string_view name;
};

constexpr std::array kEvents{
    Named{kInterrupt, "interrupt"},
    Named{EventId{0x01210000}, "process suspended"},
    Named{EventId{0x01210004}, "process resumed"},
    Named{EventId{0x01210008}, "thread suspended"},
    Named{EventId{0x0121000c}, "thread resumed"},
    Named{kFault, "page fault"},
    Named{kSwitch, "context switch"},
    Named{kHandoff, "context switch by handoff"},
    Named{kMakeRunnable, "wake-up"},
    Named{kIdle, "core idle"},
    Named{EventId{0x0140002c}, "thread moved"},
    Named{EventId{0x0140003c}, "block"},
    Named{EventId{0x01400040}, "wait"},
    Named{EventId{0x01400060}, "core chosen"},
    Named{kDispatch, "dispatch"},
    Named{EventId{0x0140009c}, "priority changed"},
    Named{kAllowedCores, "allowed cores"},
    Named{EventId{0x014000b8}, "allowed cores overridden"},
    Named{EventId{0x014000bc}, "quantum expired"},
    Named{EventId{0x01400160}, "powered cores"},
    Named{EventId{0x01a60000}, "thread group made"},
    Named{EventId{0x01a60004}, "thread group freed"},
    Named{EventId{0x01a60008}, "thread group set"},
    Named{EventId{0x01a90008}, "thread selected"},
    Named{EventId{0x01a90010}, "bucket priority"},
    Named{kPathLookup, "path lookup"},
    Named{kProcessExit, "process exit"},
    Named{kNewThread, "new thread"},
    Named{kExec, "exec"},
    Named{EventId{0x0700000c}, "thread ended"},
    Named{kEndingThreadPid, "ending thread's process"},
    Named{kGlobalString, "string"},
    Named{kNewThreadProcessName, "new thread's process name"},
    Named{kExecName, "exec name"},
    Named{kExitingProcessName, "exiting process name"},
    Named{kThreadName, "thread name"},
    Named{kPreviousThreadName, "previous thread name"},
    Named{kLostEvents, "lost events"},
    Named{kLateEvent, "late event"},
    Named{kImageMapA, "image mapped"},
    Named{kImageMapB, "mapped image's path"},
    Named{kImageUnmapA, "image unmapped"},
    Named{kImageUnmapB, "unmapped image's path"},
    Named{kSharedCacheA, "shared cache mapped"},
    Named{kSharedCacheB, "shared cache's path"},
    Named{kLaunch, "launch"},
    Named{EventId{0x1f070008}, "mapping an image"},
    Named{kSample, "sample"},
    Named{kSampledThread, "sampled thread"},
    Named{kSampledSwitch, "thread on core"},
    Named{EventId{0x2501004c}, "sampled scheduling"},
    Named{kKernelStackData, "kernel stack frames"},
    Named{kUserStackData, "user stack frames"},
    Named{kKernelStackHeader, "kernel stack"},
    Named{kUserStackHeader, "user stack"},
    Named{kTimerFired, "sampling timer fired"},
    Named{kTimerHandler, "sampling timer"},
    Named{EventId{0x25090000}, "lazy wake-up sample"},
    Named{kLazyWait, "lazy wait sample"},
    Named{EventId{0x25090008}, "lazy CPU sample"},
    Named{kNapWithdrawn, "App Nap withdrawn"},
    Named{kNapRequested, "App Nap requested"},
    Named{kProcessPolicy, "process policy"},
    Named{kThreadPolicy, "thread policy"},
    Named{kSocketRead, "socket read"},
    Named{kSocketWrite, "socket write"},
};

/// By class and subclass, or by class alone.
struct Family {
    std::uint32_t prefix;
    std::string_view name;
};

constexpr std::array kFamilyNames{
    Family{0x0103, "exception"}, Family{0x0109, "timer"},
    Family{0x0140, "scheduler"}, Family{kDiskIo, "disk I/O"},
    Family{0x01, "Mach"},        Family{0x02, "network"},
    Family{0x03, "file system"}, Family{0x04, "BSD"},
    Family{0x05, "IOKit"},       Family{0x06, "driver"},
    Family{0x07, "tracing"},     Family{0x1f, "dyld"},
    Family{0x21, "application"}, Family{0x25, "kperf"},
    Family{0x26, "policy"},      Family{0x32, "performance controller"}};

} // namespace

std::string builtInName(EventId id) {
    if (const auto* const known = std::ranges::find(kEvents, id, &Named::id);
        known != kEvents.end()) {
        return std::string(known->name);
    }
    const RawEvent event{.debugId = numberOf(id)};
    switch (event.classAndSubclass()) {
    case kSystemCalls:
        return systemCallName(event.code());
    case kMachTraps:
        return machTrapName(event.code());
    case kSignposts:
        return fmt::format("signpost {}", event.code());
    default:
        break;
    }
    const auto* const family = std::ranges::find_if(kFamilyNames, [&event](const Family& f) {
        return f.prefix == event.classAndSubclass() || f.prefix == event.eventClass();
    });
    const std::string number = fmt::format("{:#010x}", numberOf(id));
    return family == kFamilyNames.end() ? number : fmt::format("{} {}", family->name, number);
}

} // namespace corelane::kdebug
