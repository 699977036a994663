#include "core/query/selection.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {

SelectionFilter::SelectionFilter(const Trace& trace, const Selection& selection)
    : trace_(trace),
      range_(selection.range),
      everyThread_(!selection.process && selection.threads.empty()),
      everyCore_(!selection.narrowsCores()) {
    const Catalog& catalog = trace.catalog;
    for (const ProcessId process : catalog.processes().ids()) {
        const bool sharesPid = selection.coversPid && selection.process &&
                               catalog[process].pid == catalog[selection.process].pid;
        const bool wanted =
            selection.threads.empty() && (process == selection.process || sharesPid);
        processes_.add(everyThread_ || wanted ? 1 : 0);
    }
    for (const ThreadId thread : catalog.threads().ids()) {
        const bool wanted = selection.threads.empty() ? has(catalog[thread].process)
                                                      : selection.threads.contains(thread);
        threads_.add(wanted ? 1 : 0);
    }
    for (const ThreadId thread : selection.threads) {
        if (const ProcessId process = catalog[thread].process) {
            processes_[process] = 1;
        }
    }
    for (const CoreId core : catalog.cores().ids()) {
        const bool ofKind = !selection.coreKind || catalog[core].kind == selection.coreKind;
        cores_.add(ofKind && (selection.cores.empty() || selection.cores.contains(core)) ? 1 : 0);
    }
}

ThreadTimes SelectionFilter::timesOf(ThreadId thread) const {
    const ThreadLane& lane = trace_.threadLanes[thread];
    if (everyCore_) {
        return ThreadTimes(lane.shares(range_));
    }
    ThreadLane::Shares shares{};
    lane.forEachIn(range_, [&](const ThreadInterval& interval) {
        if (has(interval.core)) {
            shares[ThreadClassifier()(interval)] += interval.range().clippedTo(range_).length();
        }
    });
    return ThreadTimes(shares);
}

ThreadTimes SelectionFilter::timesOf(ProcessId process) const {
    ThreadTimes times;
    for (const ThreadId thread : trace_.threadsOf[process]) {
        if (has(thread) && !trace_.catalog[thread].isIdle) {
            times += timesOf(thread);
        }
    }
    return times;
}

std::string describeProcess(const Trace& trace, const Selection& selection) {
    if (!selection.process || !selection.threads.empty()) {
        return {};
    }
    const Pid pid = trace.catalog[selection.process].pid;
    return selection.coversPid ? fmt::format("{} processes with pid {}",
                                             trace.catalog.processesWith(pid).size(), numberOf(pid))
                               : trace.catalog.labelOf(selection.process);
}

std::string describeThreads(const Trace& trace, const Selection& selection) {
    if (const ThreadId thread = selection.onlyThread()) {
        return trace.catalog.labelOf(thread);
    }
    return selection.threads.empty() ? "" : fmt::format("{} threads", selection.threads.size());
}

std::string describeCoreSet(const Selection& selection) {
    if (selection.cores.size() == 1) {
        return fmt::format("CPU {}", selection.cores.begin()->index());
    }
    return selection.cores.empty() ? "" : fmt::format("{} cores", selection.cores.size());
}

ProcessId findProcess(const Trace& trace, Pid pid) {
    for (const ProcessId process : trace.processes) {
        if (trace.catalog[process].pid == pid) {
            return process;
        }
    }
    throw InputError(fmt::format("The recording has no process with pid {}. `corelane-cli summary "
                                 "--all` lists those that it has.",
                                 numberOf(pid)));
}

Selection aboutTheTarget(const Trace& trace, Selection selection) {
    if (!selection.process && selection.threads.empty()) {
        selection.process = trace.info.target;
    }
    return selection;
}

Selection selectPid(const Trace& trace, Pid pid) {
    return {.process = findProcess(trace, pid),
            .coversPid = trace.catalog.processesWith(pid).size() > 1};
}

std::set<ThreadId> findThreads(const Trace& trace, Tid tid, const Selection& within) {
    const SelectionFilter filter(trace, within);
    std::set<ThreadId> found;
    for (const ProcessId process : trace.processes) {
        for (const ThreadId thread : trace.threadsOf[process]) {
            if (trace.catalog[thread].tid == tid && filter.has(thread)) {
                found.insert(thread);
            }
        }
    }
    if (found.empty()) {
        throw InputError(
            fmt::format("{} has no thread with tid {:#x}.",
                        within.process ? trace.catalog.labelOf(within.process) : "The recording",
                        numberOf(tid)));
    }
    return found;
}

ThreadId findThread(const Trace& trace, Tid tid, ProcessId within) {
    return *findThreads(trace, tid, {.process = within}).begin();
}

CoreKind findCoreKind(const Trace& trace, std::string_view label) {
    CoreKind wanted(label);
    std::vector<std::string> labels;
    for (const CoreGroup& group : coreGroups(trace)) {
        if (group.kind.known() && group.kind == wanted) {
            return wanted;
        }
        if (group.kind.known()) {
            labels.push_back(group.kind.label());
        }
    }
    throw InputError(fmt::format("The recording has no cores of kind {}. {}", printable(label),
                                 labels.empty() ? "It gives no kinds; supply them with --cores."
                                                : "It has: " + join(labels, ", ") + "."));
}

std::vector<CoreGroup> coreGroups(const Trace& trace) {
    std::vector<CoreGroup> groups;
    for (const CoreId core : trace.cores) {
        const CoreKind& kind = trace.catalog[core].kind;
        const auto group = std::ranges::find(groups, kind, &CoreGroup::kind);
        if (group == groups.end()) {
            groups.push_back({kind, {core}});
        } else {
            group->cores.push_back(core);
        }
    }
    std::ranges::sort(
        groups, [](const CoreGroup& a, const CoreGroup& b) { return a.kind.comesBefore(b.kind); });
    return groups;
}

} // namespace corelane
