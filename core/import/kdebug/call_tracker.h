#pragma once

#include "core/import/kdebug/tracker.h"

#include <unordered_map>

namespace corelane::kdebug {

/// Pairs the starts and ends of calls, faults and disk transfers. Of the catalog it uses only the
/// strings and the narratives, so it can run beside the SwitchTracker.
class CallTracker {
public:
    explicit CallTracker(const TrackerContext& context);

    /// The event must have a thread.
    void add(const RawEvent& event);

    /// Ends all that is open, as lacking its end.
    void stop(Nanos time);

    /// How many lack their start or their end.
    std::uint64_t partial() const { return partial_; }

private:
    /// Calls do not nest, but a fault can occur in a call or in another fault.
    struct Open {
        std::optional<Span> call;
        EventId callId{};
        std::vector<Span> faults;
        std::string path;
    };

    void addCall(const RawEvent& event);
    void addFault(const RawEvent& event);
    void addPath(const RawEvent& event);
    void addDiskIo(const RawEvent& event);
    void abandon(SpanKind kind, Span span, Nanos time);
    StringId nameOfCall(const RawEvent& event);

    TrackerContext context_;
    IdVector<ThreadId, Open> open_;
    /// By buffer, which is reused.
    std::map<std::uint64_t, Span> transfers_;
    std::unordered_map<EventId, StringId> callNames_;
    std::vector<StringId> faultNames_;
    std::unordered_map<std::string, NarrativeId> paths_;
    std::uint64_t partial_ = 0;
};

} // namespace corelane::kdebug
