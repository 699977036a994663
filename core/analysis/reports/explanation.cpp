#include "core/analysis/reports/explanation.h"

#include "core/analysis/stacks/own_code.h"
#include "core/analysis/threads/culprits.h"
#include "core/base/text.h"
#include "core/query/folded_stack.h"

#include <fmt/format.h>

namespace corelane {
namespace {

const std::vector<Table::Column>& pieceColumns() {
    static const std::vector<Table::Column> columns =
        joined(threadColumns(), {{"state", "State"}, {"reason", "Because"}, {"stack", "Stack"}});
    return columns;
}

Table::Row pieceRow(const Catalog& catalog, std::vector<Cell> figures, const PathPiece& piece,
                    StackId stack) {
    return {joined(joined(std::move(figures), threadCells(catalog, piece.thread)),
                   {std::string(nameOf(piece.state)), textOrNothing(reasonFor(catalog, piece)),
                    cellIf(bool(stack), CallStack{foldStack(catalog, stack)})}),
            {catalog[piece.thread].process, piece.thread,
             ThreadMoment{piece.thread, piece.range.start}, piece.range}};
}

std::string captionOf(const Trace& trace, const CriticalPath& path) {
    if (path.pieces.empty()) {
        return "The selection has no time on the timeline.";
    }
    return fmt::format(
        "What held up {} from {}.{}", trace.catalog.labelOf(path.thread), formatRange(path.range),
        trace.hasThreadStates() ? ""
                                : " The input has no thread states, so it shows no wakers, and "
                                  "the time between samples is unknown. A System Trace has them.");
}

} // namespace

Report explainReport(const Trace& trace, const Selection& selection) {
    Table ranked{"ranked", "Ranked",
                 joined<Table::Column>({{"total_ns", "Time"}, {"share", "Share"}}, pieceColumns())};
    Table inOrder{
        "rows", "In order",
        joined<Table::Column>({{"start_ns", "Start"}, {"end_ns", ""}, {"duration_ns", "Length"}},
                              pieceColumns())};
    const ThreadId thread = threadToExplain(trace, selection);
    if (!thread) {
        ranked.caption = inOrder.caption = "Select one thread, and a range of time.";
        return {ranked, inOrder};
    }
    const CriticalPath path = criticalPath(trace, thread, selection.range);
    for (const Culprit& culprit : culpritsOf(trace, path)) {
        ranked.rows.push_back(
            pieceRow(trace.catalog, {culprit.time, Share{ratio(culprit.time, path.range.length())}},
                     culprit.piece, culprit.stack));
    }
    for (const PathPiece& piece : path.pieces) {
        const TimeRange range = piece.range;
        inOrder.rows.push_back(pieceRow(trace.catalog,
                                        {Instant{range.start}, Instant{range.end}, range.length()},
                                        piece, piece.stack));
    }
    ranked.caption = captionOf(trace, path);
    inOrder.caption = path.pieces.empty() ? ranked.caption : "";
    Report report;
    report.push_back(std::move(ranked));
    report.push_back(std::move(inOrder));
    return report;
}

ModelTable tableOfPath(const Trace& trace, const CriticalPath& path) {
    // Pieces that differ only in their stacks are one bar, which is then wide enough for its label.
    const auto bars = std::make_shared<std::vector<std::pair<TimeRange, std::string>>>();
    for (const PathPiece& piece : path.pieces) {
        std::string label =
            piece.state == ThreadState::Unknown
                ? "Unknown"
                : joinWithDots({trace.catalog.nameOf(piece.thread),
                                std::string(nameOf(piece.state)), reasonFor(trace.catalog, piece)});
        if (!bars->empty() && bars->back().second == label) {
            bars->back().first.end = piece.range.end;
        } else {
            bars->emplace_back(piece.range, std::move(label));
        }
    }
    const auto table = std::make_shared<ComputedTable>("critical-path", bars->size());
    std::vector<Value> labels;
    labels.reserve(bars->size());
    for (const auto& bar : *bars) {
        labels.push_back(table->word(bar.second));
    }
    table->addRange([bars](std::size_t row) { return (*bars)[row].first; });
    table->add("what", "string",
               [labels = std::move(labels)](std::size_t row) { return labels[row]; });
    table->showAsLane();
    return table;
}

} // namespace corelane
