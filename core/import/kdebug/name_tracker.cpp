#include "core/import/kdebug/name_tracker.h"

namespace corelane::kdebug {

void NameTracker::addNameEvent(const RawEvent& event) {
    Catalog& catalog = context_.catalog;
    if (event.id() == kLostEvents) {
        pending_ = {};
    }
    if (event.id() == kNewThread) {
        context_.threads.describe(context_.threads[event.arg1], event.arg2);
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
        catalog.nameProcess(std::exchange(pending.toName, {}), packedText(event),
                            NameSource::Kernel);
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

void NameTracker::addExec(const RawEvent& event) {
    const ProcessId process = std::exchange(pending_[event.thread].toName, {});
    const std::string name = packedText(event);
    context_.catalog.nameProcess(process, name, NameSource::Kernel);
    context_.catalog.markMainThread(event.thread);
    addProcessEvent(process, {.start = event.time, .end = event.time, .thread = event.thread},
                    "Started " + name);
}

void NameTracker::addExit(const RawEvent& event) {
    // The kernel logs it at the start of the exit and again at the end.
    const ProcessId process = context_.threads.process(event.arg1);
    if (process && exited_.insert(process).second) {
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
