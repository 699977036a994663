#include "core/analysis/findings/detectors.h"

namespace corelane {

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
