#include "core/analysis/overview/core_speeds.h"

#include "core/base/text.h"
#include "core/query/selection.h"

namespace corelane {

CoreSpeeds::CoreSpeeds(const Trace& trace) {
    const std::vector<CoreGroup> groups = coreGroups(trace);
    const auto has = [&groups](CoreTier tier) {
        return std::ranges::any_of(
            groups, [tier](const CoreGroup& group) { return group.kind.tier() == tier; });
    };
    if (has(CoreTier::Efficiency)) {
        slow_ = CoreTier::Efficiency;
    } else if (has(CoreTier::Super) && has(CoreTier::Performance)) {
        slow_ = CoreTier::Performance; // Some chips have no E cores.
    }
    std::vector<std::string> labels;
    for (const CoreGroup& group : groups) {
        if (differ() && group.kind.tier() > slow_) {
            fastCores_.insert(fastCores_.end(), group.cores.begin(), group.cores.end());
            labels.push_back(group.kind.label());
        }
    }
    fastName_ = (labels.empty() ? "P" : join(labels, " and ")) + " cores";
}

Nanos CoreSpeeds::onFast(const ThreadTimes& times) const {
    Nanos time = 0ns;
    for (const CoreTier tier : {CoreTier::Performance, CoreTier::Super}) {
        time += tier > slow_ ? times.runningOn(tier) : 0ns;
    }
    return time;
}

} // namespace corelane
