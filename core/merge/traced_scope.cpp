#include "core/merge/traced_scope.h"

#include <set>

namespace corelane {
namespace {

using ThreadColumns = IdVector<ThreadId, Column<ThreadInterval>>;

/// Whether the rows could all come from a snapshot at `start`. A thread that was running then has
/// no core, and is taken to have stopped at some time.
bool isSnapshot(const Column<ThreadInterval>& intervals, Nanos start) {
    std::optional<ThreadState> lasting;
    Nanos first = Nanos::max();
    for (const ThreadInterval& interval : intervals) {
        first = std::min(first, interval.start);
        const bool ranAtStart = interval.state == ThreadState::Running && interval.start <= start;
        if (interval.core || (!ranAtStart && lasting.value_or(interval.state) != interval.state)) {
            return false;
        }
        lasting = ranAtStart ? lasting : ThreadState{interval.state};
    }
    return first <= start;
}

/// The processes that have rows, and those among them whose threads were seen to change state.
struct ListedProcesses {
    std::set<ProcessId> listed;
    std::set<ProcessId> followed;
    std::size_t rows = 0;
};

ListedProcesses processesIn(const Catalog& catalog, const ThreadColumns& threads, Nanos start) {
    ListedProcesses processes;
    for (const ThreadId thread : threads.ids()) {
        const ProcessId process = catalog[thread].process;
        if (process && !threads[thread].empty()) {
            processes.rows += threads[thread].size();
            // An idle thread's one long row is the same whether or not it was traced.
            if (!catalog[thread].isIdle) {
                processes.listed.insert(process);
            }
            if (!isSnapshot(threads[thread], start)) {
                processes.followed.insert(process);
            }
        }
    }
    return processes;
}

/// In a recording of the whole system the kernel runs, and so does the recorder. The rows count for
/// more than the declaration: some tables that are declared for one target follow every process.
bool omitsProcesses(const Catalog& catalog, const ListedProcesses& processes,
                    TracedScope declared) {
    // No system gets through so many switches with one process alone.
    constexpr std::size_t kMaxRowsOfLoneProcess = 10'000;
    const auto hasKernel = [&catalog](const std::set<ProcessId>& ids) {
        return std::ranges::any_of(ids,
                                   [&](ProcessId id) { return catalog[id].pid == kKernelPid; });
    };
    if (declared == TracedScope::AllProcesses || processes.followed.empty() ||
        hasKernel(processes.followed)) {
        return false;
    }
    if (declared == TracedScope::Target || hasKernel(processes.listed)) {
        return true;
    }
    return processes.followed.size() == 1 &&
           (processes.listed.size() > 1 || processes.rows > kMaxRowsOfLoneProcess);
}

/// The note says that this time counts, which is now true only of the rows that are left.
void recountRunsWithoutCore(Notes& notes, const ThreadColumns& threads) {
    const auto found = std::ranges::find(notes.all(), "running-without-core", &Note::code);
    if (found == notes.all().end()) {
        return;
    }
    Note note = *found;
    note.count = 0;
    for (const Column<ThreadInterval>& intervals : threads) {
        for (const ThreadInterval& interval : intervals) {
            note.count += isOnCore(interval.state) && !interval.core ? 1 : 0;
        }
    }
    notes.remove(note.code);
    notes.add(std::move(note));
}

} // namespace

void leaveOutUntraced(Trace& trace, const std::vector<Facts*>& tables, TracedScope declared,
                      const IdVector<CoreId, Column<CoreInterval>>& cores, ThreadColumns& threads) {
    if (!isTableOfInstruments(trace.threadLaneSource)) {
        return;
    }
    const Catalog& catalog = trace.catalog;
    Nanos start = Nanos::max();
    for (const Facts* table : tables) {
        start = table->laneSource == trace.threadLaneSource ? std::min(start, table->firstStart)
                                                            : start;
    }
    ListedProcesses processes = processesIn(catalog, threads, start);
    // A target that slept all the way through was traced all the same.
    if (declared == TracedScope::Target && processes.listed.contains(trace.info.target)) {
        processes.followed.insert(trace.info.target);
    }
    if (!omitsProcesses(catalog, processes, declared)) {
        return;
    }
    const auto isUntraced = [&](ThreadId thread) {
        return thread && catalog[thread].process &&
               !processes.followed.contains(catalog[thread].process);
    };

    std::uint64_t snapshotRows = 0;
    for (const ThreadId thread : threads.ids()) {
        if (isUntraced(thread)) {
            snapshotRows += std::exchange(threads[thread], {}).size();
        }
    }
    for (Facts* table : tables) {
        std::erase_if(table->spans, [&](const auto& track) {
            return track.first.kind == SpanKind::ThreadNarrative && isUntraced(track.first.thread);
        });
    }
    trace.timeWithoutThread = {};
    recountRunsWithoutCore(trace.notes, threads);

    trace.notes.info(kUntracedProcessesNote,
                     "Only the target's scheduling was traced. The CPU time and states of other "
                     "processes are unknown. Record all processes to see them.");
    trace.notes.info("snapshot-row",
                     "A row of a process that was not traced gives only a thread's state at the "
                     "start, so it is in no lane or total.",
                     snapshotRows);
    const bool coresShowOthers = std::ranges::any_of(cores, [&](const Column<CoreInterval>& core) {
        return std::any_of(core.begin(), core.end(), [&](const CoreInterval& interval) {
            return isUntraced(interval.thread);
        });
    });
    if (!coresShowOthers && isTableOfInstruments(trace.coreLaneSource)) {
        trace.notes.info(kUntracedCoresNote,
                         "Core lanes show only the traced threads. Between them a core may have "
                         "been busy, so how busy it was is unknown.");
    }
}

} // namespace corelane
