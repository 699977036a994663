#pragma once

#include "core/import/kdebug/event_ids.h"
#include "core/import/kdebug/thread_directory.h"
#include "core/model/facts.h"

#include <set>

/// What the trackers share. Each is given the events in time order, and keeps one state machine.
namespace corelane::kdebug {

/// Spans by thread and kind. Their tracks can be named only once every thread's process is known.
class OwnSpans {
public:
    /// The copy that is returned may be changed until the next call.
    Span& add(SpanKind kind, const Span& span) {
        return spans_[indexOf(kind)].ensure(span.thread).appendInTurn(span);
    }

    /// Leaves out the kinds that a better table has.
    void moveTo(Facts& facts, const Catalog& catalog, const std::set<SpanKind>& given);

private:
    std::array<IdVector<ThreadId, Column<Span>>, kSpanKindCount> spans_;
};

struct TrackerContext {
    Catalog& catalog;
    ThreadDirectory& threads;
    /// Holds the events, and takes the results.
    Facts& facts;
    OwnSpans& spans;

    /// For the trackers that run after NameTracker has seen all events.
    ProcessId processAt(std::uint64_t pid, Nanos time) const {
        return holderOfPid(catalog, facts.lifetimes, threads.process(pid), time);
    }
};

/// Adds the bytes of the arguments from number `first` on. A text ends at a zero or at the last
/// byte.
void appendPackedText(const RawEvent& event, std::size_t first, std::string& text);

/// The text of a record that holds nothing else.
std::string packedText(const RawEvent& event);

/// Whether some tracker gives the event a meaning.
bool isDecoded(EventId id);

} // namespace corelane::kdebug
