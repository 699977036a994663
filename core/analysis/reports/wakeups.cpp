#include "core/analysis/findings/linux_advice.h"
#include "core/analysis/reports/durations.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/threads/thread_spans.h"

namespace corelane {
namespace {

class WakeupsReport {
public:
    WakeupsReport(const Trace& trace, const Selection& selection)
        : trace_(trace),
          filter_(trace, selection),
          length_(trace.scheduledTimeIn(selection.range)) {
        for (const ThreadId thread : trace.threadLanes.ids()) {
            if (!trace.catalog[thread].isIdle) {
                forEachWakeup(trace, thread, selection.range,
                              [this](const QueueStay& stay) { add(stay); });
            }
        }
    }

    Report make() {
        const Catalog& catalog = trace_.catalog;
        Report report{
            {"rows", "Who woke whom",
             withFigures(joined(
                 threadColumns(),
                 {{"source", "Source"}, {"by_pid", ""}, {"by_tid", ""}, {"by", "Woken by"}}))},
            {"by_source", "By source", withFigures({{"source", "Source"}})},
            {"by_stack", "By stack",
             joined(withFigures({{"side", "Of the"}}), {{"stack", "Stack"}})}};
        for (auto& [key, delays] : byPair_) {
            const auto [thread, source, waker] = key;
            addRow(report[0],
                   joined(joined(threadCells(catalog, thread), {std::string(source)}),
                          otherThreadCells(catalog, waker)),
                   delays);
        }
        for (auto& [source, delays] : bySource_) {
            addRow(report[1], {std::string(source)}, delays);
        }
        for (auto& [key, delays] : byStack_) {
            addRow(report[2], {std::string(key.first)}, delays);
            report[2].rows.back().cells.emplace_back(describeStack(catalog, key.second));
        }
        for (Table& table : report) {
            table.rankBy("count");
            table.caption = table.rows.empty() ? explainEmpty() : "";
        }
        return report;
    }

private:
    void add(const QueueStay& stay) {
        const ThreadId waker =
            stay.cause.kind == CauseKind::WokenByThread ? stay.cause.other : ThreadId();
        if (!filter_.has(stay.to) || !(filter_.has(stay.thread) || (waker && filter_.has(waker)))) {
            return;
        }
        const auto count = [&stay](Durations& delays) {
            const Place place{.moment = ThreadMoment{stay.thread, stay.range.start}};
            stay.ran ? delays.add(stay.range.length(), place) : delays.addUntimed(place);
        };
        count(byPair_[{stay.thread, wakeupSourceOf(stay.cause), waker}]);
        count(bySource_[wakeupSourceOf(stay.cause)]);
        if (const StackId stack = stackOf(stay.thread, stay.range.start - 1ns)) {
            count(byStack_[{"woken", stack}]);
        }
        if (const StackId stack = waker ? stackOf(waker, stay.range.start) : StackId()) {
            count(byStack_[{"waker", stack}]);
        }
    }

    /// From its call, or else from the sample that was taken as it left its core.
    StackId stackOf(ThreadId thread, Nanos time) const {
        if (const StackId stack = StackFinder(trace_, thread).at(time)) {
            return stack;
        }
        const std::optional<ThreadInterval> wait = trace_.threadLanes[thread].at(time);
        if (!wait || isOnCore(wait->state)) {
            return {};
        }
        const Column<Sample>& samples = trace_.samples;
        for (std::size_t i = firstFrom(samples, wait->start);
             i < samples.size() && samples[i].time == wait->start; ++i) {
            if (samples[i].thread == thread && !samples[i].onCpu) {
                return samples[i].stack;
            }
        }
        return {};
    }

    static std::vector<Table::Column> withFigures(std::vector<Table::Column> columns) {
        return joined(std::move(columns), {{"count", "Count"},
                                           {"per_second", "A second"},
                                           {"ran", ""},
                                           {"delay_ns", ""},
                                           {"median_delay_ns", "Median delay"},
                                           {"max_delay_ns", "Longest"}});
    }

    void addRow(Table& table, std::vector<Cell> cells, Durations& delays) const {
        const double rate = static_cast<double>(delays.count().value) * ratio(1s, length_);
        table.rows.push_back(
            {joined(std::move(cells), {delays.count(), rate, delays.timedCount(), delays.total(),
                                       delays.median(), delays.longest()}),
             delays.place()});
    }

    std::string explainEmpty() const {
        if (!trace_.hasThreadStates()) {
            return explainNoThreadStates(trace_);
        }
        if (byPair_.empty()) {
            return "The selection has no wakeups.";
        }
        return "No stack is recorded at these wakeups. " +
               adviceFor(trace_, "A System Trace takes one at each system call.",
                         "`perf sched record -g` takes one at each switch.");
    }

    const Trace& trace_;
    SelectionFilter filter_;
    Nanos length_;
    std::map<std::tuple<ThreadId, std::string_view, ThreadId>, Durations> byPair_;
    std::map<std::string_view, Durations> bySource_;
    std::map<std::pair<std::string_view, StackId>, Durations> byStack_;
};

} // namespace

Report wakeupsReport(const Trace& trace, const Selection& selection) {
    return withUntracedExplained(WakeupsReport(trace, selection).make(), trace, selection);
}

} // namespace corelane
