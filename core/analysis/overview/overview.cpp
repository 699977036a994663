#include "core/analysis/overview/statements.h"

namespace corelane {
namespace {

/// Of a whole machine's threads, those of the busiest process. Plain stacks are taken together.
ProcessId subjectOf(const Trace& trace, const Summary& summary) {
    const ProcessId main = mainProcess(trace, summary);
    if (main || (!trace.hasThreadStates() && !trace.hasRowsOf(kProcessCpu.name))) {
        return main;
    }
    const auto busiest =
        std::ranges::find_if(summary.processes, [&trace](const ProcessSummary& entry) {
            return trace.catalog[entry.process].pid != kKernelPid;
        });
    return busiest == summary.processes.end() ? ProcessId() : busiest->process;
}

} // namespace

std::string OverviewDraft::name() const {
    return subject.process ? trace.catalog.nameOf(subject.process) : "The program";
}

Statement& OverviewDraft::add(Topic topic, std::string text, TimeRange range) {
    return statements.emplace_back(
        Statement{topic, std::move(text), {.process = subject.process, .range = range}});
}

std::vector<Statement> overviewOf(const Trace& trace, const Selection& selection) {
    constexpr std::size_t kMaxStatements = 6;
    OverviewDraft draft{trace, selection, selection, summarize(trace, selection)};
    if (!selection.threads.empty()) {
        draft.subject.process = trace.catalog[*selection.threads.begin()].process;
    } else if (!selection.process) {
        draft.subject.process = subjectOf(trace, draft.summary);
    }
    for (const auto state :
         {stateLaunch, stateFrames, stateWhoRan, stateHotCode, stateCoreKinds, stateWaits,
          stateCalls, stateFaults, stateIntervals, stateMemory, stateEnergy, stateCounters,
          stateLog, stateOtherTables, stateContents}) {
        state(draft);
    }
    std::vector<Statement> statements = std::move(draft.statements);
    for (std::size_t i = statements.size(); i-- > 0 && statements.size() > kMaxStatements;) {
        if (statements[i].isDetail) {
            statements.erase(statements.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    std::ranges::stable_sort(statements, {}, &Statement::topic);
    return statements;
}

} // namespace corelane
