#include "core/import/kdebug/signpost_tracker.h"

#include <fmt/format.h>

namespace corelane::kdebug {
namespace {

/// Far above any real nesting. Beyond it, ends are missing.
constexpr std::size_t kMaxOpenSignposts = 1024;

} // namespace

void SignpostTracker::add(const RawEvent& event) {
    const Key key{context_.catalog[event.thread].process, event.code()};
    std::vector<Span>& begun = begun_[key];
    Span span{.start = event.time, .end = event.time, .stack = event.stack, .thread = event.thread};
    span.figures = {event.arg1, event.arg2};
    if (event.isStart() && !event.isEnd() && begun.size() < kMaxOpenSignposts) {
        begun.push_back(span);
        return;
    }
    if (event.isEnd() && !event.isStart() && !begun.empty()) {
        // The latest of its own thread, or else the oldest: an interval may cross threads.
        const auto own = std::find_if(begun.rbegin(), begun.rend(),
                                      [&](const Span& s) { return s.thread == event.thread; });
        const auto start = own == begun.rend() ? begun.begin() : std::prev(own.base());
        span = *start;
        span.end = event.time;
        begun.erase(start);
    } else {
        span.lacksStart = event.isEnd() && !event.isStart();
        span.lacksEnd = event.isStart() && !event.isEnd();
    }
    close(key, span);
}

void SignpostTracker::close(Key key, const Span& span) {
    const StringId name = context_.catalog.strings.intern(fmt::format("Signpost {}", key.second));
    Column<Span>& track =
        context_.facts.spans[{.process = key.first, .kind = SpanKind::Signpost, .name = name}];
    track.append(span);
    track.back().name = name;
    partial_ += span.isWhole() ? 0 : 1;
}

void SignpostTracker::stop(Nanos time) {
    for (const auto& [key, begun] : std::exchange(begun_, {})) {
        for (Span span : begun) {
            span.end = time;
            span.lacksEnd = true;
            close(key, span);
        }
    }
}

} // namespace corelane::kdebug
