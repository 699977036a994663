#include "core/analysis/stacks/flame_chart.h"

#include <algorithm>
#include <functional>

namespace corelane {
namespace {

/// A stretch of one thread that is drawn with one stack.
struct Slice {
    TimeRange range;
    PathId path;
    CoreTier tier = CoreTier::Unknown;
};

struct ThreadSlices {
    ThreadId thread{};
    std::vector<Slice> slices{};
    Nanos busy{};

    /// Returns false when the slice only lengthened the last, because both fit in one column.
    bool add(const Slice& slice, Nanos column) {
        busy += slice.range.length();
        if (!slices.empty()) {
            TimeRange& last = slices.back().range;
            if (slice.range.start >= last.start && slice.range.end <= last.start + column) {
                last.end = std::max(last.end, slice.range.end);
                return false;
            }
        }
        slices.push_back(slice);
        return true;
    }
};

/// Joins the frames that neighbouring slices share.
class BoxBuilder {
public:
    BoxBuilder(const TreeShape& shape, ThreadId thread) : shape_(shape), result_{thread} {}

    void add(Slice slice, Nanos column) {
        // Timers jitter, and a gap narrower than a column cannot be seen.
        const Nanos slack = std::max(std::min<Nanos>(slice.range.length(), 1ms) / 2, column / 2);
        const bool continues = !open_.empty() && slice.range.start <= end_ + slack;
        if (continues) {
            slice.range.start = end_;
        } else {
            open_.clear();
        }
        if (slice.range.empty()) {
            return;
        }
        end_ = slice.range.end;

        const std::vector<NodeId> lineage = shape_.lineageOf(shape_.leafOf(slice.path));
        std::size_t shared = 0;
        while (shared < std::min(open_.size(), lineage.size()) &&
               result_.boxes[open_[shared]].node == lineage[shared]) {
            ++shared;
        }
        open_.resize(shared);
        for (const NodeId node : std::span(lineage).subspan(shared)) {
            open_.push_back(result_.boxes.size());
            result_.boxes.push_back({node, slice.range});
        }
        for (const std::size_t box : open_) {
            result_.boxes[box].range.end = end_;
            result_.boxes[box].tiers[indexOf(slice.tier)] += ratio(slice.range.length(), 1ns);
        }
        result_.depth = std::max(result_.depth, static_cast<std::uint32_t>(lineage.size()));
    }

    ChartThread finish() {
        for (ChartBox& box : result_.boxes) {
            for (double& share : box.tiers) {
                share /= ratio(box.range.length(), 1ns);
            }
        }
        return std::move(result_);
    }

private:
    const TreeShape& shape_;
    ChartThread result_;
    /// The boxes of the last slice, outermost first.
    std::vector<std::size_t> open_;
    Nanos end_{};
};

/// Those with slices, in the order of the timeline.
std::vector<ThreadSlices> inOrder(const Trace& trace, std::vector<ThreadSlices> byThread) {
    std::vector<ThreadSlices> ordered;
    const auto take = [&ordered](ThreadSlices& thread) {
        if (!thread.slices.empty()) {
            ordered.push_back(std::exchange(thread, {}));
        }
    };
    for (const ProcessId process : trace.processes) {
        for (const ThreadId thread : trace.threadsOf[process]) {
            take(byThread[thread.index()]);
        }
    }
    std::ranges::for_each(byThread, take);
    return ordered;
}

void keepBusiest(std::vector<ThreadSlices>& threads) {
    if (threads.size() <= kMaxChartThreads) {
        return;
    }
    std::vector<ThreadSlices*> byBusy;
    byBusy.reserve(threads.size());
    for (ThreadSlices& thread : threads) {
        byBusy.push_back(&thread);
    }
    std::ranges::stable_sort(byBusy, std::greater<>(), &ThreadSlices::busy);
    for (ThreadSlices* thread : std::span(byBusy).subspan(kMaxChartThreads)) {
        thread->slices.clear();
    }
    std::erase_if(threads, [](const ThreadSlices& thread) { return thread.slices.empty(); });
}

} // namespace

FlameChart flameChart(const StackProfile& profile, TimeRange visible, int columns) {
    /// A sample stands for time before it, so one that is taken after the view can reach into it.
    constexpr Nanos kLookAhead = 100ms;
    const TreeShape& shape = profile.tree.shape();
    const Trace& trace = shape.trace(0);
    const SampleSet& set = shape.options().samples;
    if (!hasSamplesIn(trace, set)) {
        return {.whyEmpty = explainNoSamples(trace, set)};
    }
    if (set.isOfTable()) {
        return {.whyEmpty = "The flame chart shows samples. A table's rows are in its lanes."};
    }
    if (!trace.sampling.hasTimes) {
        return {.whyEmpty = "The input has totals by stack, without times. Time Profiler and perf "
                            "record the time of each sample."};
    }

    FlameChart chart;
    const Nanos column = visible.length() / std::max(columns, 1);
    const std::size_t threadCount = trace.catalog.threads().size();
    std::vector<ThreadSlices> byThread(threadCount + 1);
    Selection inView = profile.query.subject.selection;
    inView.range = {visible.start, visible.end + kLookAhead};
    forEachStretchIn(trace, inView, set, [&](const Sample& sample, TimeRange range) {
        const PathId path = TreeShape::pathOf(shape.paths(0), sample.stack);
        if (path == shape.leftOut() || !range.overlaps(visible)) {
            return;
        }
        const CoreTier tier =
            sample.core ? trace.catalog[sample.core].kind.tier() : CoreTier::Unknown;
        ThreadSlices& thread = byThread[std::min(sample.thread.index(), threadCount)];
        thread.thread = sample.thread;
        if (!thread.add({range, path, tier}, column)) {
            chart.isThinned = true;
        }
    });

    std::vector<ThreadSlices> threads = inOrder(trace, std::move(byThread));
    chart.threadsLeftOut = threads.size() - std::min(threads.size(), kMaxChartThreads);
    keepBusiest(threads);
    for (ThreadSlices& thread : threads) {
        std::ranges::stable_sort(thread.slices, {}, [](const Slice& s) { return s.range.end; });
        BoxBuilder boxes(shape, thread.thread);
        for (const Slice& slice : thread.slices) {
            boxes.add(slice, column);
        }
        chart.threads.push_back(boxes.finish());
    }
    chart.whyEmpty = chart.threads.empty() ? "No selected sample is in view." : "";
    return chart;
}

} // namespace corelane
