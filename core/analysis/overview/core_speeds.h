#pragma once

#include "core/model/trace.h"

namespace corelane {

/// Divides the cores into the slowest kind, where background work runs, and the rest.
class CoreSpeeds {
public:
    explicit CoreSpeeds(const Trace& trace);

    /// False where all cores are alike, or their kinds are not known.
    bool differ() const { return slow_ != CoreTier::Unknown; }
    bool isSlow(CoreTier tier) const { return differ() && tier == slow_; }

    Nanos onSlow(const ThreadTimes& times) const { return differ() ? times.runningOn(slow_) : 0ns; }
    Nanos onFast(const ThreadTimes& times) const;

    /// May be empty though the kinds differ: an export lists only the cores that ran something.
    const std::vector<CoreId>& fastCores() const { return fastCores_; }

    /// "P cores", "E cores"
    const std::string& fastName() const { return fastName_; }
    std::string slowName() const { return std::string(labelOf(slow_)) + " cores"; }

private:
    CoreTier slow_ = CoreTier::Unknown;
    std::vector<CoreId> fastCores_;
    std::string fastName_;
};

} // namespace corelane
