#include "core/analysis/findings/advice.h"

#include "core/record/commands.h"

namespace corelane {

std::vector<Advice> adviceToLeaveBackground(Pid pid) {
    return {{"If the process runs under background policy, start it without: not with "
             "taskpolicy -b, nor as a launchd job whose ProcessType is Background, and with no "
             "call of its own that sets PRIO_DARWIN_BG."},
            {"Only if another process put it in the background while it ran, this undoes that. "
             "Otherwise it does nothing, and does not say so. Another user's process needs "
             "sudo.",
             record::foregroundCommand(numberOf(pid))}};
}

std::vector<Advice> usualAdviceFor(FindingKind kind) {
    switch (kind) {
    case FindingKind::AppNap:
        return {{"Hold an activity during the work. Keep the token, and pass it to endActivity "
                 "when the "
                 "work is done. Raising QoS or thread priority does not help: the cap is on the "
                 "process.",
                 "let token = ProcessInfo.processInfo.beginActivity(options: "
                 ".userInitiatedAllowingIdleSystemSleep, reason: \"Long computation\")"},
                {"To confirm it first, keep the window in front, or run this and relaunch.",
                 "defaults write BUNDLE_ID NSAppSleepDisabled -bool YES"}};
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
