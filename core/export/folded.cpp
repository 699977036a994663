#include "core/export/folded.h"

#include <fmt/format.h>

#include <map>

namespace corelane {
namespace {

/// Functions of one name in two images give the same line, so lines are merged by their text.
using Lines = std::map<std::string, std::uint64_t>;

void addLine(const TreeShape& shape, NodeId leaf, std::string stack, std::uint64_t amount,
             Lines& lines) {
    for (const NodeId node : shape.lineageOf(leaf)) {
        appendFrame(stack, shape.names()[shape[node].function].name);
    }
    lines[stack] += amount;
}

void addLines(const Trace& trace, const Selection& selection, const FoldOptions& options,
              Lines& lines) {
    const CallTree tree = callTree(trace, selection, options.samples, options.transforms);
    tree.forEachNode([&](NodeId node) {
        if (const SampleTotals self = tree.selfOf(node); self.count > 0) {
            addLine(tree.shape(), node, "", options.weights ? self.weight : self.count, lines);
        }
    });
}

void addLinesByThread(const Trace& trace, const Selection& selection, const FoldOptions& options,
                      Lines& lines) {
    const TreeShape shape({{&trace, selection}}, {options.samples, options.transforms});
    std::map<std::pair<ThreadId, PathId>, SampleTotals> totals;
    forEachSampleIn(trace, selection, options.samples, [&](const Sample& sample) {
        totals[{sample.thread, TreeShape::pathOf(shape.paths(0), sample.stack)}].add(sample);
    });
    const Catalog& catalog = trace.catalog;
    for (const auto& [key, total] : totals) {
        const auto [thread, path] = key;
        if (path == shape.leftOut() || total.count == 0) {
            continue;
        }
        std::string prefix;
        appendFrame(prefix, catalog.labelOf(thread ? catalog[thread].process : ProcessId()));
        appendFrame(prefix, catalog.nameOf(thread));
        addLine(shape, shape.leafOf(path), prefix, options.weights ? total.weight : total.count,
                lines);
    }
}

/// "31.23", without zeros at the end.
std::string formatQuotient(std::uint64_t amount, std::uint64_t divisor) {
    constexpr std::uint64_t kMillion = 1'000'000;
    std::string decimals = fmt::format(".{:06}", amount % divisor * kMillion / divisor);
    decimals.erase(decimals.find_last_not_of(".0") + 1);
    return std::to_string(amount / divisor) + decimals;
}

} // namespace

std::size_t writeFolded(std::ostream& out, const Trace& trace, const Selection& selection,
                        const FoldOptions& options) {
    const bool hasValues = trace.sampling.weightOfOne && !options.samples.isOfTable();
    const std::uint64_t weightOfOne = hasValues ? trace.sampling.weightOfOne.value_or(1) : 1;
    FoldOptions effective = options;
    effective.weights = options.weights || hasValues;
    const bool asInFile =
        !options.weights || unitOf(trace, options.samples) == WeightUnit::Thousandths;
    Lines lines;
    if (options.threads) {
        addLinesByThread(trace, selection, effective, lines);
    } else {
        addLines(trace, selection, effective, lines);
    }
    // Samples at context switches may weigh nothing.
    std::erase_if(lines, [](const auto& line) { return line.second == 0; });
    for (const auto& [stack, amount] : lines) {
        out << stack << ' ' << formatQuotient(amount, asInFile ? weightOfOne : 1) << '\n';
    }
    return lines.size();
}

} // namespace corelane
