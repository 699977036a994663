#include "core/query/saved_selection.h"

namespace corelane {

ProcessIdentity identityOf(const Trace& trace, ProcessId process) {
    if (!process) {
        return {};
    }
    return ProcessIdentity{trace.catalog[process].pid, trace.catalog.generationOf(process) + 1};
}

ThreadIdentity identityOf(const Trace& trace, ThreadId thread) {
    if (!thread) {
        return {};
    }
    return ThreadIdentity{trace.catalog[thread].tid,
                          identityOf(trace, trace.catalog[thread].process)};
}

ThreadId threadWithIdentity(const Trace& trace, const ThreadIdentity& identity) {
    for (const ThreadId thread : trace.catalog.threads().ids()) {
        if (identityOf(trace, thread) == identity) {
            return thread;
        }
    }
    return {};
}

SavedSelection savedFormOf(const Trace& trace, const Selection& selection) {
    SavedSelection saved{.range =
                             selection.hasRange() ? std::optional(selection.range) : std::nullopt,
                         .process = identityOf(trace, selection.process),
                         .coreKind = selection.coreKind ? selection.coreKind->label() : ""};
    for (const ThreadId thread : selection.threads) {
        saved.threads.push_back(identityOf(trace, thread));
    }
    for (const CoreId core : selection.cores) {
        saved.cores.push_back(core.index());
    }
    return saved;
}

Selection restoredSelection(const Trace& trace, const SavedSelection& saved) {
    Selection selection{.range = saved.range.value_or(TimeRange::everything())};
    for (const ProcessId process : trace.processes) {
        selection.process =
            identityOf(trace, process) == saved.process ? process : selection.process;
    }
    for (const ThreadIdentity& identity : saved.threads) {
        if (const ThreadId thread = threadWithIdentity(trace, identity)) {
            selection.threads.insert(thread);
        }
    }
    for (const CoreId core : trace.cores) {
        if (std::ranges::count(saved.cores, core.index()) > 0) {
            selection.cores.insert(core);
        }
        if (const CoreKind& kind = trace.catalog[core].kind;
            kind.known() && kind.label() == saved.coreKind) {
            selection.coreKind = kind;
        }
    }
    return selection;
}

} // namespace corelane
