#pragma once

#include "core/import/kdebug/tracker.h"

namespace corelane::kdebug {

/// Which process each thread is in, what both are called, when processes begin and end, and the
/// strings that events refer to.
class NameTracker {
public:
    explicit NameTracker(const TrackerContext& context) : context_(context) {}

    void add(const RawEvent& event) {
        if (event.eventClass() == kNameClass) {
            addNameEvent(event);
        } else if (event.classAndSubclass() == kSystemCalls && event.isEnd()) {
            context_.threads.describe(event.thread, event.arg4);
        } else if (event.id() == kSampledThread) {
            context_.threads.describe(context_.threads[event.arg2], event.arg1);
        } else if (event.id() == kSampledSwitch) {
            context_.threads.describe(context_.threads[event.arg1], event.arg2);
        } else if (event.id() == kProcessExit) {
            addExit(event);
        }
    }

private:
    /// A text comes in pieces, on the thread that logs it.
    struct Pending {
        ProcessId toName;
        std::optional<std::string> text;
        std::uint64_t stringId = 0;
    };

    /// What the events have said of one process.
    struct History {
        std::string name;
        /// Of the thread that its last exec made, or 0.
        std::uint64_t execTid = 0;
    };

    void addNameEvent(const RawEvent& event);
    void addThread(const RawEvent& event);
    ProcessId reusePid(ProcessId earlier, Nanos time);
    void noteExec(ProcessId process, ThreadId caller, std::uint64_t newTid);
    void nameProcess(ProcessId process, const std::string& name);
    void addExec(const RawEvent& event);
    void addExit(const RawEvent& event);
    /// The whole text, once this record completes it.
    std::optional<std::string> collect(const RawEvent& event, std::size_t firstArgumentAtStart);
    void addProcessEvent(ProcessId process, Span span, std::string_view name);

    TrackerContext context_;
    IdVector<ThreadId, Pending> pending_;
    IdVector<ProcessId, History> histories_;
    /// When a thread of another process made each.
    std::map<ThreadId, Nanos> madeByOthers_;
};

} // namespace corelane::kdebug
