#include "core/analysis/findings/linux_advice.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/stacks/call_tree.h"
#include "core/base/text.h"

namespace corelane {
namespace {

struct Heat {
    SampleTotals self;
    std::uint64_t total = 0;
    /// So that a recursive function counts once for each stack.
    StackId lastCounted;
};

/// A function's name and its module's; or none and a module's.
using Key = std::pair<StringId, StringId>;

class HeatCounter {
public:
    HeatCounter(const Catalog& catalog, HotOptions options)
        : catalog_(catalog), options_(options) {}

    void add(StackId leaf, SampleTotals amount) {
        const StackTable& stacks = catalog_.stacks;
        for (StackId stack = leaf; stack && isWanted(stacks[stack].frame);
             stack = stacks[stack].parent) {
            const Function& function = stacks[stacks.functionOf(stacks[stack].frame)];
            Heat& heat =
                heats[{options_.byModule ? StringId() : function.name, function.imageName}];
            heat.total += std::exchange(heat.lastCounted, leaf) != leaf ? amount.weight : 0;
            if (stack == leaf) {
                heat.self += amount;
                all += amount.weight;
            }
        }
    }

    std::map<Key, Heat> heats;
    std::uint64_t all = 0;

private:
    bool isWanted(FrameId frame) const {
        return !options_.kernelOnly ||
               catalog_.stacks.originOf(frame, catalog_.strings) == CodeOrigin::Kernel;
    }

    const Catalog& catalog_;
    HotOptions options_;
};

std::string titleOf(HotOptions options) {
    if (options.kernelOnly) {
        return options.byModule ? "Kernel modules" : "Kernel functions";
    }
    return options.byModule ? "Modules" : "Functions";
}

} // namespace

Table hotFunctions(const Trace& trace, const Selection& selection, HotOptions options) {
    const Catalog& catalog = trace.catalog;
    const SampleSet set = samplesLackStates(trace) ? SampleSet::WallClock : SampleSet::OnCpu;
    const StackAmounts amounts = stackAmounts(trace, selection, set);
    HeatCounter counter(catalog, options);
    for (const StackId stack : amounts.byStack.ids()) {
        if (amounts.byStack[stack].count > 0) {
            counter.add(stack, amounts.byStack[stack]);
        }
    }
    const SampleTotals withoutStack = options.kernelOnly ? SampleTotals() : amounts.withoutStack;
    const std::uint64_t all = counter.all + withoutStack.weight;

    const bool weightsAreCounts = trace.weightUnit == WeightUnit::Samples;
    Table table{"rows",
                titleOf(options) + (set == SampleSet::WallClock ? ", running or waiting" : ""),
                {{"samples", weightsAreCounts ? "" : "Samples"},
                 {"self", "Self"},
                 {"self_share", "Self %"},
                 {"total", "Total"},
                 {"total_share", "Total %"},
                 {"module", options.byModule ? "" : "Module"},
                 {"name", options.byModule ? "Module" : "Function"}}};
    const auto addRow = [&](std::string_view name, std::string_view module, const Heat& heat) {
        table.rows.push_back(
            {{Count{heat.self.count}, weightCell(heat.self.weight, trace.weightUnit),
              Share{fraction(heat.self.weight, all), true},
              weightCell(heat.total, trace.weightUnit), Share{fraction(heat.total, all), true},
              textOrNothing(module), std::string(name)}});
    };
    for (const auto& [key, heat] : counter.heats) {
        const std::string_view module = catalog.strings[key.second];
        const std::string_view moduleName = module.empty() ? "[unknown]" : module;
        addRow(options.byModule ? moduleName : catalog.strings[key.first], module, heat);
    }
    if (withoutStack.count > 0) {
        addRow("[no stack]", "", {withoutStack, withoutStack.weight, {}});
    }
    table.rankBy("total");
    table.sortBy("self");
    if (table.rows.empty()) {
        table.caption =
            options.kernelOnly && hasSamplesIn(trace, set)
                ? "No selected sample has a kernel stack. " +
                      adviceFor(trace, "Turn on Record Kernel Callstacks in Time Profiler.",
                                "`sudo perf record -g` records them.")
                : explainNoSamples(trace, set);
    }
    return table;
}

} // namespace corelane
