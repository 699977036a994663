#include "core/import/kdebug/name_tracker.h"

namespace corelane::kdebug {

void NameTracker::addNameEvent(const RawEvent& event) {
    Catalog& catalog = context_.catalog;
    if (event.id() == kLostEvents) {
        pending_ = {};
    }
    if (event.id() == kNewThread) {
        addThread(event);
    }
    if (!event.thread) {
        return;
    }
    Pending& pending = pending_.ensure(event.thread);
    const EventId id = event.id();
    if (id == kNewThread) {
        pending.toName = context_.threads.process(event.arg2);
    } else if (id == kExec || id == kEndingThreadPid) {
        pending.toName = context_.threads.process(event.arg1);
        context_.threads.describe(event.thread, event.arg1);
    } else if (id == kExecName && pending.toName) {
        addExec(event);
    } else if ((id == kNewThreadProcessName || id == kExitingProcessName) && pending.toName) {
        nameProcess(std::exchange(pending.toName, {}), packedText(event));
    } else if (id == kThreadName || id == kPreviousThreadName) {
        const std::optional<std::string> name = collect(event, 1);
        if (name && (id == kThreadName || !catalog[event.thread].name)) {
            catalog.nameThread(event.thread, *name, NameSource::Kernel);
        }
    } else if (id == kGlobalString) {
        pending.stringId = event.isStart() ? event.arg2 : pending.stringId;
        // One with no text retires its id.
        if (const StringId text = catalog.strings.intern(collect(event, 3).value_or(""))) {
            context_.facts.raw.strings[pending.stringId] = text;
        }
    }
}

/// The arguments are the tid, the pid, and 1 if an exec made the thread.
void NameTracker::addThread(const RawEvent& event) {
    Catalog& catalog = context_.catalog;
    const ThreadId thread = context_.threads[event.arg1];
    ProcessId process = context_.threads.process(event.arg2);
    if (!thread || !process) {
        return;
    }
    if (event.arg3 != 0) {
        noteExec(process, event.thread, event.arg1);
    } else if (!event.thread || catalog[event.thread].process != process) {
        madeByOthers_[thread] = event.time;
        if (lifetimeOf(context_.facts.lifetimes, process).end) {
            process = reusePid(process, event.time);
        }
    }
    // A thread map, or a table, knows only the pid.
    const ProcessId listed = catalog[thread].process;
    if (listed && catalog[listed].pid == catalog[process].pid) {
        catalog.moveThread(thread, process);
    } else {
        catalog.assignProcess(thread, process);
    }
}

ProcessId NameTracker::reusePid(ProcessId earlier, Nanos time) {
    Catalog& catalog = context_.catalog;
    // The name from a table may be that of the later process. The events' names are cut short.
    const std::string& name = histories_.ensure(earlier).name;
    if (!catalog.strings[catalog[earlier].name].starts_with(name)) {
        catalog.forgetName(earlier);
        catalog.nameProcess(earlier, name, NameSource::Kernel);
    }
    const ProcessId later = catalog.addProcess(catalog[earlier].pid);
    context_.facts.lifetimes[later].start = time;
    return later;
}

/// Others also make a process's worker threads. Only one that goes on to an exec was its first.
void NameTracker::noteExec(ProcessId process, ThreadId caller, std::uint64_t newTid) {
    histories_.ensure(process).execTid = newTid;
    if (const auto made = madeByOthers_.extract(caller)) {
        std::optional<Nanos>& start = context_.facts.lifetimes[process].start;
        start = start.value_or(made.mapped());
    }
}

void NameTracker::nameProcess(ProcessId process, const std::string& name) {
    histories_.ensure(process).name = name;
    context_.catalog.nameProcess(process, name, NameSource::Kernel);
}

void NameTracker::addExec(const RawEvent& event) {
    const ProcessId process = std::exchange(pending_[event.thread].toName, {});
    const std::string name = packedText(event);
    nameProcess(process, name);
    noteExec(process, event.thread, numberOf(context_.catalog[event.thread].tid));
    context_.catalog.markMainThread(event.thread);
    addProcessEvent(process, {.start = event.time, .end = event.time, .thread = event.thread},
                    "Started " + name);
}

void NameTracker::addExit(const RawEvent& event) {
    const ProcessId process = context_.threads.process(event.arg1);
    // Newer kernels also log the exit of the program that an exec replaces, on its older thread.
    if (!process || (event.thread && numberOf(context_.catalog[event.thread].tid) <
                                         histories_.ensure(process).execTid)) {
        return;
    }
    // The kernel logs it at the start of the exit and again at the end.
    if (!std::exchange(context_.facts.lifetimes[process].end, event.time)) {
        addProcessEvent(process,
                        {.start = event.time,
                         .end = event.time,
                         .thread = event.thread,
                         .figures = {event.arg2, Span::kNoFigure}},
                        "Exited");
    }
}

std::optional<std::string> NameTracker::collect(const RawEvent& event,
                                                std::size_t firstArgumentAtStart) {
    std::optional<std::string>& text = pending_[event.thread].text;
    if (event.isStart()) {
        text.emplace();
    }
    if (text) {
        appendPackedText(event, event.isStart() ? firstArgumentAtStart : 1, *text);
    }
    return event.isEnd() ? std::exchange(text, std::nullopt) : std::nullopt;
}

void NameTracker::addProcessEvent(ProcessId process, Span span, std::string_view name) {
    span.name = context_.catalog.strings.intern(name);
    context_.facts.spans[{.process = process, .kind = SpanKind::ProcessEvent}].append(span);
}

} // namespace corelane::kdebug
