#include "core/analysis/findings/detectors.h"

namespace corelane {

TimeRange Case::justBefore(TimeRange range) const {
    TimeRange before{std::max(range.start - 1s, 0ns), range.start};
    const auto startAfter = [&before](TimeRange earlier) {
        before.start = earlier.overlaps(before) ? std::min(earlier.end, before.end) : before.start;
    };
    for (const Finding& finding : findings) {
        startAfter(finding.range);
    }
    std::ranges::for_each(setAside, startAfter);
    return before;
}

void Case::clearExplained(Series& series) const {
    // Threads show a change of priority only at their next switch, and move a little after it.
    constexpr Nanos kMargin = 10ms;
    for (const Finding& finding : findings) {
        series.clear({finding.range.start - kMargin, finding.range.end + kMargin});
    }
    for (const TimeRange range : setAside) {
        series.clear({range.start - kMargin, range.end + kMargin});
    }
}

} // namespace corelane
