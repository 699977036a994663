#include "tests/support/trace_queries.h"

#include "core/analysis/timeline/explanations.h"
#include "core/base/text.h"
#include "core/export/folded.h"
#include "core/query/selection.h"

#include <fmt/format.h>

#include <sstream>

namespace corelane::test {

ThreadId threadWith(const Trace& trace, std::uint64_t tid) {
    for (const ThreadId thread : trace.catalog.threads().ids()) {
        if (numberOf(trace.catalog[thread].tid) == tid) {
            return thread;
        }
    }
    throw std::runtime_error("no thread " + formatHex(tid));
}

ProcessId processWith(const Trace& trace, int pid) {
    return findProcess(trace, static_cast<Pid>(pid));
}

QString laneOf(const Trace& trace, std::uint64_t tid) {
    QStringList parts;
    for (const ThreadInterval& interval : trace.threadLanes[threadWith(trace, tid)].intervals()) {
        parts << QString("%1 %2-%3")
                     .arg(qt(nameOf(interval.state)))
                     .arg(interval.start / 1us)
                     .arg(interval.end / 1us);
        if (interval.cause) {
            parts.back() +=
                " (" + qt(describeCause(trace.catalog, trace.catalog.causes[interval.cause])) + ")";
        }
    }
    return parts.join(", ");
}

std::vector<Span> spansOf(const Trace& trace, SpanKind kind) {
    std::vector<Span> spans;
    for (const SpanTrack& track : trace.tracks) {
        for (const SpanLane& lane :
             track.key.kind == kind ? std::span(track.lanes) : std::span<const SpanLane>()) {
            spans.insert(spans.end(), lane.intervals().begin(), lane.intervals().end());
        }
    }
    std::ranges::stable_sort(spans, {}, &Span::start);
    return spans;
}

QString rowsOf(const Report& report, std::string_view tableKey, std::string_view columnKeys) {
    const Table& table = report.at(static_cast<std::size_t>(
        std::ranges::find(report, tableKey, &Table::key) - report.begin()));
    QStringList lines;
    for (const Table::Row& row : table.rows) {
        QStringList cells;
        for (const std::string_view key : splitWords(columnKeys)) {
            const auto column = std::ranges::find(table.columns, key, &Table::Column::key);
            cells << qt(
                formatCell(row.cells.at(static_cast<std::size_t>(column - table.columns.begin()))));
        }
        lines << cells.join(" | ");
    }
    return lines.join('\n');
}

QString foldedWaits(const Trace& trace) {
    std::ostringstream out;
    writeFolded(out, trace, {}, {.samples = SampleSet::Waiting, .weights = true});
    return qt(out.str());
}

QString foldedWallClock(const Trace& trace) {
    std::ostringstream out;
    writeFolded(out, trace, {}, {.samples = SampleSet::WallClock, .weights = true});
    return qt(out.str());
}

} // namespace corelane::test
