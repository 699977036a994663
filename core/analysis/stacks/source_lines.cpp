#include "core/analysis/stacks/source_lines.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace corelane {
namespace {

struct FileWeights {
    std::map<std::uint32_t, LineWeight> lines;
    std::uint64_t weight = 0;
};

using Line = std::pair<std::string_view, std::uint32_t>;

class LineCounter {
public:
    LineCounter(const TreeShape& shape, NameId function) : shape_(shape), function_(function) {}

    /// A line that recurs in the stack counts once.
    void add(StackId leaf, std::uint64_t amount) {
        const Catalog& catalog = shape_.trace(0).catalog;
        std::set<Line> lines;
        std::set<std::string_view> filesSeen;
        bool passesThrough = false;
        for (StackId stack = leaf; stack; stack = catalog.stacks[stack].parent) {
            const FrameId id = catalog.stacks[stack].frame;
            if (shape_.names().of(0, id) != function_) {
                continue;
            }
            passesThrough = true;
            const Frame& frame = catalog.stacks[id];
            const std::string_view file = catalog.strings[frame.file];
            if (file.empty() || frame.line == 0 || !lines.emplace(file, frame.line).second) {
                continue;
            }
            FileWeights& weights = files[file];
            weights.weight += filesSeen.insert(file).second ? amount : 0;
            weights.lines[frame.line].total += amount;
            weights.lines[frame.line].self += stack == leaf ? amount : 0;
        }
        weight += passesThrough ? amount : 0;
    }

    std::map<std::string_view, FileWeights> files;
    std::uint64_t weight = 0;

private:
    const TreeShape& shape_;
    NameId function_;
};

} // namespace

SourceLines sourceLines(const StackProfile& profile, NameId function) {
    const TreeShape& shape = profile.tree.shape();
    const StackAmounts amounts =
        stackAmounts(shape.trace(0), profile.query.subject.selection, shape.options().samples);
    LineCounter counter(shape, function);
    for (const StackId stack : amounts.byStack.ids()) {
        const std::uint64_t weight = amounts.byStack[stack].weight;
        if (weight > 0 && TreeShape::pathOf(shape.paths(0), stack) != shape.leftOut()) {
            counter.add(stack, weight);
        }
    }
    SourceLines result{.weight = counter.weight, .elsewhere = counter.weight, .unit = amounts.unit};
    const auto heaviest = std::ranges::max_element(
        counter.files, {}, [](const auto& entry) { return entry.second.weight; });
    if (heaviest != counter.files.end()) {
        result.file = heaviest->first;
        result.lines = heaviest->second.lines;
        result.elsewhere -= heaviest->second.weight;
    }
    return result;
}

Table sourceTable(const SourceLines& weights, const std::vector<std::string>& text) {
    Table table{"rows",
                "Source",
                {{"self", "Self"},
                 {"total", "Total"},
                 {"total_share", "Of the function"},
                 {"line", "Line"},
                 {"code", "Code"}}};
    const auto addRow = [&](std::uint32_t line) {
        const auto found = weights.lines.find(line);
        const LineWeight weight = found != weights.lines.end() ? found->second : LineWeight();
        table.rows.push_back(
            {{cellIf(weight.self > 0, weightCell(weight.self, weights.unit)),
              cellIf(weight.total > 0, weightCell(weight.total, weights.unit)),
              cellIf(weight.total > 0, Share{fraction(weight.total, weights.weight), true}),
              std::int64_t{line}, line <= text.size() ? Cell(text[line - 1]) : Cell()}});
    };
    for (std::uint32_t line = 1; line <= text.size(); ++line) {
        addRow(line);
    }
    for (const auto& entry : weights.lines) {
        if (entry.first > text.size()) {
            addRow(entry.first);
        }
    }
    return table;
}

} // namespace corelane
