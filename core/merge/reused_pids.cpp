#include "core/merge/reused_pids.h"

namespace corelane {
namespace {

ProcessId holderAt(const Trace& trace, ProcessId process, Nanos time) {
    return holderOfPid(trace.catalog, trace.lifetimes, process, time);
}

void giveRowsToHolders(const Trace& trace, DataTable& table) {
    const ColumnId start = table.roles().start;
    if (!start || !table.holds(ValueKind::Process)) {
        return;
    }
    table.rewrite([&](std::span<Value> cells) {
        const std::optional<TimeRange> range = rangeOfCells(cells[start.index()], {}, {});
        for (Value& cell : cells) {
            if (range && cell.process()) {
                cell = Value::of(ValueKind::Process, holderAt(trace, cell.process(), range->start));
            }
        }
        return true;
    });
}

void giveSpansToHolders(const Trace& trace, Facts& table) {
    for (const auto& [key, spans] : std::exchange(table.spans, {})) {
        for (const Span& span : spans) {
            TrackKey own = key;
            own.process = key.thread && key.process ? trace.catalog[key.thread].process
                                                    : holderAt(trace, key.process, span.start);
            table.spans[own].append(span);
        }
    }
}

} // namespace

void takeLifetimes(Trace& trace, const std::vector<Facts*>& tables) {
    bool isAnyReused = false;
    for (const Facts* table : tables) {
        for (const auto& [process, lifetime] : table->lifetimes) {
            Lifetime& known = trace.lifetimes[process];
            known = {known.start ? known.start : lifetime.start,
                     known.end ? known.end : lifetime.end};
            isAnyReused = isAnyReused || trace.catalog.generationOf(process) > 0;
        }
    }
    for (Facts* table : tables) {
        if (!isAnyReused || table->isFromAnotherTool()) {
            continue;
        }
        for (auto& entry : table->data) {
            giveRowsToHolders(trace, entry.second);
        }
        giveSpansToHolders(trace, *table);
        for (ImageLoad& image : table->images) {
            image.process = holderAt(trace, image.process, image.announced);
        }
    }
}

} // namespace corelane
