#include "core/analysis/findings/linux_advice.h"
#include "core/analysis/reports/durations.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/thread_phases.h"

namespace corelane {
namespace {

/// In the order of Phase.
constexpr std::array<std::string_view, kPhaseCount> kKeys{
    "user_ns",      "kernel_ns",    "running_ns",  "runnable_ns", "swapping_ns",
    "disk_ns",      "network_ns",   "sleeping_ns", "lock_ns",     "idle_ns",
    "suspended_ns", "throttled_ns", "unknown_ns"};

bool needsCalls(Phase phase) {
    return phase <= Phase::Kernel || (phase >= Phase::Swapping && phase <= Phase::Idle);
}

bool isRare(Phase phase) {
    return phase == Phase::Running || phase == Phase::Suspended || phase == Phase::Throttled;
}

class StatesReport {
public:
    StatesReport(const Trace& trace, const Selection& selection)
        : trace_(trace), range_(selection.range), filter_(trace, selection), phases_(trace) {}

    Report make() {
        for (const ThreadId thread : trace_.threadLanes.ids()) {
            if (trace_.hasThreadStates() && filter_.has(thread) && !trace_.catalog[thread].isIdle) {
                addThread(thread);
            }
        }
        return {threadsTable(), waitsTable()};
    }

private:
    using WaitKey = std::tuple<Phase, bool, bool, std::string_view>;

    bool followsCores() const { return !filter_.has(CoreId()); }

    void addThread(ThreadId thread) {
        PhaseTimes times{};
        Nanos guessed = 0ns;
        phases_.forEach(thread, range_, [&](const PhaseStretch& stretch) {
            if (!filter_.has(stretch.core)) {
                return;
            }
            const Wait& wait = stretch.wait;
            times[indexOf(wait.phase)] += stretch.range.length();
            guessed += wait.isGuess ? stretch.range.length() : 0ns;
            if (wait.phase > Phase::Runnable) {
                const StringId name = wait.within == nullptr ? StringId() : wait.within->name;
                waits_[{wait.phase, wait.isGuess, wait.isIpc, trace_.catalog.strings[name]}].add(
                    stretch.range.length(), {.moment = ThreadMoment{thread, stretch.range.start}});
            }
        });
        const Nanos total = std::accumulate(times.begin(), times.end(), 0ns);
        if (total == 0ns) {
            return;
        }
        std::vector<Cell> cells = joined(threadCells(trace_.catalog, thread), {total});
        for (std::size_t i = 0; i < kPhaseCount; ++i) {
            const bool unknown = times[i] == 0ns && needsCalls(static_cast<Phase>(i)) &&
                                 !phases_.recordsCallsOf(thread);
            cells.push_back(cellIf(!unknown, times[i]));
            totals_[i] += times[i];
        }
        const Nanos onCore = times[indexOf(Phase::User)] + times[indexOf(Phase::Kernel)] +
                             times[indexOf(Phase::Running)];
        rows_.push_back(
            {joined(cells, {guessed, onCore}), {trace_.catalog[thread].process, thread}});
        anyGuess_ = anyGuess_ || guessed > 0ns;
    }

    Table threadsTable() {
        Table table{"rows", "Threads", joined(threadColumns(), {{"total_ns", "Total"}}),
                    std::move(rows_)};
        for (std::size_t i = 0; i < kPhaseCount; ++i) {
            const auto phase = static_cast<Phase>(i);
            const bool hidden = isRare(phase) && totals_[i] == 0ns;
            table.columns.push_back(
                {std::string(kKeys[i]), std::string(hidden ? "" : nameOf(phase))});
        }
        table.columns.push_back({"guessed_ns", anyGuess_ ? "Guessed" : ""});
        table.columns.push_back({"on_core_ns", ""});
        table.rankBy("on_core_ns");
        if (table.rows.empty()) {
            table.caption = trace_.hasThreadStates() ? "No thread is recorded in the selection."
                                                     : explainNoThreadStates(trace_);
        } else if (followsCores()) {
            table.caption = "Only the time on the selected cores is counted, and so no waits.";
        } else if (totals_[indexOf(Phase::Running)] > 0ns) {
            table.caption = "Without system calls, Running cannot be divided into user and kernel "
                            "time, and most waits are Unknown.";
        } else if (anyGuess_) {
            table.caption = "Guessed is the part of Lock and Idle that was spent in calls which "
                            "serve for both.";
        }
        return table;
    }

    Table waitsTable() {
        Table table{"waits",
                    "Waits",
                    {{"state", "State"},
                     {"remark", "Remark"},
                     {"call", "In"},
                     {"count", "Waits"},
                     {"total_ns", "Total"},
                     {"max_ns", "Longest"}}};
        for (const auto& [key, waits] : waits_) {
            const auto [phase, isGuess, isIpc, call] = key;
            const std::string_view remark = isIpc ? "IPC" : (isGuess ? "a guess" : "");
            table.rows.push_back(
                {{std::string(nameOf(phase)), textOrNothing(remark), textOrNothing(call),
                  waits.count(), waits.total(), waits.longest()},
                 waits.place()});
        }
        table.rankBy("total_ns");
        if (table.rows.empty()) {
            const char* none = followsCores() ? "A thread that waits is on no core. Remove the "
                                                "cores from the selection to see its waits."
                                              : "No thread waited in the selection.";
            table.caption = trace_.hasThreadStates() ? none : explainNoThreadStates(trace_);
        }
        return table;
    }

    const Trace& trace_;
    TimeRange range_;
    SelectionFilter filter_;
    PhaseReader phases_;
    std::vector<Table::Row> rows_;
    std::map<WaitKey, Durations> waits_;
    PhaseTimes totals_{};
    bool anyGuess_ = false;
};

} // namespace

Report statesReport(const Trace& trace, const Selection& selection) {
    return withUntracedExplained(StatesReport(trace, selection).make(), trace, selection);
}

} // namespace corelane
