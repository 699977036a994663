#pragma once

#include "core/model/trace.h"

namespace corelane {

/// How one process shares each core with the others. With no process, all work counts as its own.
class CoreUse {
public:
    struct Shares {
        Nanos own{};
        Nanos others{};
    };

    /// The average number of cores of each tier that the process kept busy.
    using CoresByTier = std::array<double, kCoreTierCount>;

    /// The trace must outlive this.
    CoreUse(const Trace& trace, ProcessId process);

    /// One entry for each range between two consecutive edges.
    std::vector<Shares> sharesOf(CoreId core, std::span<const Nanos> edges) const;
    std::vector<CoresByTier> coresInUse(std::span<const Nanos> edges) const;

private:
    static constexpr std::size_t kOwn = 0;
    static constexpr std::size_t kOthers = 1;
    static constexpr std::size_t kIdle = 2;

    struct Classifier {
        static constexpr std::size_t kClassCount = 3;

        const Catalog* catalog = nullptr;
        ProcessId process;

        std::size_t operator()(const CoreInterval& interval) const {
            if (interval.idle) {
                return kIdle;
            }
            const bool own =
                !process || (interval.thread && (*catalog)[interval.thread].process == process);
            return own ? kOwn : kOthers;
        }
    };

    const Trace* trace_;
    Classifier classify_;
    IdVector<CoreId, ShareIndex<Classifier>> indexes_;
};

/// Of the part of the range that the lanes cover, the share in which these cores ran anything but
/// their idle threads.
double busyShare(const Trace& trace, std::span<const CoreId> cores, TimeRange range);

/// The time, summed over these cores, in which the system allowed no thread on them.
Nanos withheldTime(const Trace& trace, std::span<const CoreId> cores, TimeRange range);

/// Of the part of the range that the lanes cover, the share in which the thread was on a core.
double runningShare(const Trace& trace, ThreadId thread, TimeRange range);

} // namespace corelane
