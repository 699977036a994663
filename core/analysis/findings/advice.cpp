#include "core/analysis/findings/advice.h"

namespace corelane {

std::vector<Advice> usualAdviceFor(FindingKind kind) {
    switch (kind) {
    case FindingKind::Wakeups:
        return {{"Wait for events instead of polling, and give timers a tolerance."}};
    case FindingKind::Hang:
        return {{"Move this work, or this wait, off the main thread. With the range and the thread "
                 "selected, the flame graph shows what it was."}};
    case FindingKind::Deadlock:
        return {
            {"Take these locks in one order everywhere, or let go of the first before taking "
             "the second. Never dispatch synchronously to a queue that may be waiting for you."}};
    case FindingKind::PriorityInversion:
        return {{"Give that work the QoS of whoever waits for it. Or wait with something that has "
                 "an owner, such as a mutex or dispatch_sync, so that the kernel can lend the "
                 "priority. Semaphores and groups have none."}};
    case FindingKind::ThreadExplosion:
        return {{"Dispatch starts another thread whenever work on a concurrent queue blocks. Put "
                 "blocking work on a serial queue, or limit how much of it runs at once."}};
    case FindingKind::SlowLaunch:
        return {
            {"Shorten the longest phase first: link fewer libraries, do less in initialisers, and "
             "put off whatever the first frame does not need."}};
    case FindingKind::CpuLimit:
        return {{"Do less of this work, or spread it out. The flame graph shows where it was."}};
    case FindingKind::DiskWrites:
        return {{"Gather small writes into larger ones, and do not write a whole file again for a "
                 "small change. The flame graph shows who wrote."}};
    default:
        return {};
    }
}

} // namespace corelane
