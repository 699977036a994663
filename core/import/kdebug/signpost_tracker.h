#pragma once

#include "core/import/kdebug/tracker.h"

namespace corelane::kdebug {

/// Pairs the starts and ends of kdebug signposts, by process and code.
class SignpostTracker {
public:
    explicit SignpostTracker(const TrackerContext& context) : context_(context) {}

    /// The event must be a signpost, and have a thread.
    void add(const RawEvent& event);

    /// Ends all that is open, as lacking its end.
    void stop(Nanos time);

    /// How many lack their start or their end.
    std::uint64_t partial() const { return partial_; }

private:
    using Key = std::pair<ProcessId, std::uint32_t>;

    void close(Key key, const Span& span);

    TrackerContext context_;
    std::map<Key, std::vector<Span>> begun_;
    std::uint64_t partial_ = 0;
};

} // namespace corelane::kdebug
