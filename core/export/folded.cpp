#include "core/export/folded.h"

#include <fmt/format.h>

#include <map>

namespace corelane {
namespace {

/// Functions of one name in two images give the same line, so lines are merged by their text.
using Lines = std::map<std::string, std::uint64_t>;

void appendFrame(std::string& stack, std::string_view name) {
    stack += stack.empty() ? "" : ";";
    std::ranges::replace_copy(name, std::back_inserter(stack), ';', ',');
}

void addLines(const CallTree& tree, const std::string& prefix, bool weights, Lines& lines) {
    for (const NodeId leaf : tree.ids()) {
        const SampleTotals self = tree[leaf].self;
        if (self.count == 0) {
            continue;
        }
        std::vector<NodeId> path;
        for (NodeId node = leaf; node != CallTree::kRoot; node = tree[node].parent) {
            path.push_back(node);
        }
        std::string stack = prefix;
        for (auto node = path.rbegin(); node != path.rend(); ++node) {
            appendFrame(stack, tree.nameOf(*node));
        }
        lines[stack] += weights ? self.weight : self.count;
    }
}

void addLinesByThread(const Trace& trace, const Selection& selection, const FoldOptions& options,
                      Lines& lines) {
    std::map<ThreadId, std::vector<Sample>> samplesOf;
    forEachSampleIn(trace, selection, options.samples, [&samplesOf](const Sample& sample) {
        samplesOf[sample.thread].push_back(sample);
    });
    const Catalog& catalog = trace.catalog;
    for (const auto& [thread, samples] : samplesOf) {
        std::string prefix;
        appendFrame(prefix, catalog.labelOf(thread ? catalog[thread].process : ProcessId()));
        appendFrame(prefix, catalog.nameOf(thread));
        StackAmounts amounts(catalog.stacks);
        for (const Sample& sample : samples) {
            amounts.add(sample);
        }
        addLines(CallTree(catalog, amounts), prefix, options.weights, lines);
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
    const std::optional<std::uint64_t> weightOfOne = trace.sampling.weightOfOne;
    const bool weights = options.weights || weightOfOne;
    const bool asInFile =
        !options.weights || unitOf(trace, options.samples) == WeightUnit::Thousandths;
    Lines lines;
    if (options.threads) {
        addLinesByThread(trace, selection, {options.samples, weights}, lines);
    } else {
        addLines(callTree(trace, selection, options.samples), "", weights, lines);
    }
    for (const auto& [stack, amount] : lines) {
        out << stack << ' ' << formatQuotient(amount, asInFile ? weightOfOne.value_or(1) : 1)
            << '\n';
    }
    return lines.size();
}

} // namespace corelane
