#pragma once

#include "core/analysis/stacks/stack_profile.h"

namespace corelane {

/// Samples in a row that share a function and all its callers.
struct ChartBox {
    NodeId node;
    TimeRange range;
    TierShares tiers{};
};

struct ChartThread {
    /// None for the samples that name no thread.
    ThreadId thread;
    /// A caller comes before its callees.
    std::vector<ChartBox> boxes{};
    std::uint32_t depth = 0;
};

/// Each thread's stacks in time order.
struct FlameChart {
    /// By process, with its main thread first.
    std::vector<ChartThread> threads{};
    /// The least busy ones, beyond kMaxChartThreads.
    std::size_t threadsLeftOut = 0;
    /// Whether some columns hold several samples, of which they show the first.
    bool isThinned = false;
    /// Empty unless there is nothing to show.
    std::string whyEmpty{};
};

inline constexpr std::size_t kMaxChartThreads = 64;

/// The subject's threads and cores over the range in view, whatever range is selected. The profile
/// must be top-down. The result grows with the columns, and not with the samples.
FlameChart flameChart(const StackProfile& profile, TimeRange visible, int columns);

} // namespace corelane
