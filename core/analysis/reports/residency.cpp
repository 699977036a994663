#include "core/analysis/reports/reports.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/base/text.h"
#include "core/model/chips.h"

#include <numeric>

namespace corelane {
namespace {

/// A weight for each kind of core, and last for cores of no known kind.
using Weights = std::vector<std::uint64_t>;

class ResidencyReport {
public:
    ResidencyReport(const Trace& trace, const Selection& selection)
        : trace_(trace),
          selection_(selection),
          filter_(trace, selection),
          kindOf_(trace.catalog.cores().size()) {
        for (const CoreGroup& group : coreGroups(trace)) {
            if (group.kind.known()) {
                kinds_.push_back(group.kind);
            }
        }
        for (const CoreId core : kindOf_.ids()) {
            kindOf_[core] = static_cast<std::size_t>(
                std::ranges::find(kinds_, trace.catalog[core].kind) - kinds_.begin());
        }
    }

    Report make() {
        if (!kinds_.empty()) {
            addSamples();
            addLanes();
        }
        const Catalog& catalog = trace_.catalog;
        const WeightUnit unit =
            trace_.hasScheduling() ? WeightUnit::Nanoseconds : trace_.weightUnit;
        Report report{{"rows", "Processes", joined(processColumns(), figureColumns())},
                      {"threads", "Threads", joined(threadColumns(), figureColumns())},
                      {"functions", "Functions",
                       joined(figureColumns(), {{"module", "Module"}, {"name", "Function"}})}};
        std::map<ProcessId, Weights> ofProcess;
        for (const auto& [thread, weights] : ofThread_) {
            const ProcessId process = catalog[thread].process;
            Weights& sum = ofProcess.try_emplace(process, weights.size()).first->second;
            std::ranges::transform(sum, weights, sum.begin(), std::plus<>());
            report[1].rows.push_back(
                {joined(threadCells(catalog, thread), figures(weights, unit)), {process, thread}});
        }
        for (const auto& [process, weights] : ofProcess) {
            report[0].rows.push_back(
                {joined(processCells(catalog, process), figures(weights, unit)), {process}});
        }
        for (const auto& [id, weights] : ofFunction_) {
            const Function& function = catalog.stacks[id];
            report[2].rows.push_back({joined(figures(weights, trace_.weightUnit),
                                             {textOrNothing(catalog.strings[function.imageName]),
                                              textOrNothing(catalog.strings[function.name])})});
        }
        for (Table& table : report) {
            table.rankBy("total");
            table.caption = table.rows.empty() ? explainEmpty(&table == &report.back()) : "";
        }
        return report;
    }

private:
    template <class Key>
    void add(std::map<Key, Weights>& all, Key key, CoreId core, std::uint64_t weight) const {
        all.try_emplace(key, kinds_.size() + 1)
            .first->second[core ? kindOf_[core] : kinds_.size()] += weight;
    }

    /// A function has its own samples, not those of what it calls.
    void addSamples() {
        const StackTable& stacks = trace_.catalog.stacks;
        forEachSampleIn(trace_, selection_, SampleSet::OnCpu, [&](const Sample& sample) {
            if (sample.stack) {
                add(ofFunction_, stacks.functionOf(stacks[sample.stack].frame), sample.core,
                    sample.weight);
            }
            if (sample.thread && !trace_.hasScheduling() && !trace_.catalog[sample.thread].isIdle) {
                add(ofThread_, sample.thread, sample.core, sample.weight);
            }
        });
    }

    void addLanes() {
        for (const ThreadId thread : trace_.threadLanes.ids()) {
            if (!trace_.hasScheduling() || !filter_.has(thread) || trace_.catalog[thread].isIdle) {
                continue;
            }
            trace_.threadLanes[thread].forEachIn(
                selection_.range, [&](const ThreadInterval& interval) {
                    if (isOnCore(interval.state) && filter_.has(interval.core)) {
                        const Nanos length = interval.range().clippedTo(selection_.range).length();
                        add(ofThread_, thread, interval.core,
                            static_cast<std::uint64_t>(length.count()));
                    }
                });
        }
    }

    std::vector<Table::Column> figureColumns() const {
        std::vector<Table::Column> columns{{"total", "CPU"}};
        for (const CoreKind& kind : kinds_) {
            columns.push_back({"on_" + kind.label(), "On " + kind.label()});
            columns.push_back({"share_" + kind.label(), kind.label() + " %"});
        }
        return joined(columns, {{"on_unknown", "Core unknown"}});
    }

    std::vector<Cell> figures(const Weights& weights, WeightUnit unit) const {
        const std::uint64_t total =
            std::accumulate(weights.begin(), weights.end(), std::uint64_t{0});
        std::vector<Cell> cells{weightCell(total, unit)};
        for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
            cells.push_back(weightCell(weights[kind], unit));
            cells.emplace_back(Share{fraction(weights[kind], total)});
        }
        return joined(cells, {cellIf(weights.back() > 0, weightCell(weights.back(), unit))});
    }

    std::string explainEmpty(bool ofFunctions) const {
        if (kinds_.empty()) {
            return lacksCoreKinds(trace_)
                       ? "The recording does not say which cores are P and which are E. Give the "
                         "kinds with --cores, or in the window."
                       : "The recording has no cores of different kinds.";
        }
        return ofFunctions ? explainNoSamples(trace_, SampleSet::OnCpu)
                           : "Nothing ran in the selection.";
    }

    const Trace& trace_;
    const Selection& selection_;
    SelectionFilter filter_;
    std::vector<CoreKind> kinds_;
    IdVector<CoreId, std::size_t> kindOf_;
    std::map<ThreadId, Weights> ofThread_;
    std::map<FunctionId, Weights> ofFunction_;
};

} // namespace

Report residencyReport(const Trace& trace, const Selection& selection) {
    return withUntracedExplained(ResidencyReport(trace, selection).make(), trace, selection);
}

} // namespace corelane
