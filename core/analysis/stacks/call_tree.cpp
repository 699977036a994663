#include "core/analysis/stacks/call_tree.h"

#include "core/base/prefetch.h"
#include "core/base/text.h"
#include "core/base/workers.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace corelane {
namespace {

using PathTotals = std::vector<SampleTotals>;

/// The tiers that get totals of their own, fastest first.
std::vector<CoreTier> tiersOf(const TreeShape& shape, const WeighOptions& options) {
    std::set<CoreTier> tiers;
    for (const Core& core : shape.trace(options.source).catalog.cores()) {
        if (options.splitsByTier && core.kind.tier() != CoreTier::Unknown) {
            tiers.insert(core.kind.tier());
        }
    }
    return {tiers.rbegin(), tiers.rend()};
}

/// Totals by path, in layers: one for each of `tiersOf`, and last one for all other samples.
///
/// With many stacks, the look-up of a sample's path and that of the path's totals both miss the
/// cache. So samples wait in a batch, and each look-up is done for all of them in a loop of its
/// own, where the misses overlap.
class Tally {
public:
    Tally(const TreeShape& shape, const WeighOptions& options)
        : paths_(shape.paths(options.source)) {
        const std::vector<CoreTier> tiers = tiersOf(shape, options);
        layers_.resize(tiers.size() + 1);
        for (PathTotals& layer : layers_) {
            layer.resize(shape.leftOut().index() + 1);
        }
        for (const Core& core : shape.trace(options.source).catalog.cores()) {
            const auto layer = std::ranges::find(tiers, core.kind.tier()) - tiers.begin();
            layerOfCore_.push_back(layers_[static_cast<std::size_t>(layer)].data());
        }
        layerOfCore_.push_back(layers_.back().data());
    }

    /// Adds the running samples among these that the filter has.
    void addRunning(const Column<Sample>& samples, std::size_t first, std::size_t end,
                    const SelectionFilter& filter) {
        std::array<const Sample*, kBatch> batch{};
        for (; first < end; first += kBatch) {
            const std::size_t last = std::min(first + kBatch, end);
            std::size_t count = 0;
            for (std::size_t i = first; i < last; ++i) {
                const Sample& sample = samples[i];
                batch[count] = &sample;
                count +=
                    sample.onCpu && filter.has(sample.thread) && filter.has(sample.core) ? 1 : 0;
                prefetch(&paths_[std::min(sample.stack.index(), paths_.size() - 1)]);
            }
            add(std::span(batch).first(count));
        }
    }

    void add(const Sample& sample) { totalsOf(sample)->add(sample); }

    std::vector<PathTotals> takeLayers() { return std::move(layers_); }

private:
    static constexpr std::size_t kBatch = 128;

    SampleTotals* totalsOf(const Sample& sample) const {
        return layerOfCore_[std::min(sample.core.index(), layerOfCore_.size() - 1)] +
               TreeShape::pathOf(paths_, sample.stack).index();
    }

    void add(std::span<const Sample*> batch) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            targets_[i] = totalsOf(*batch[i]);
            prefetch(targets_[i]);
        }
        for (std::size_t i = 0; i < batch.size(); ++i) {
            targets_[i]->add(*batch[i]);
        }
    }

    std::span<const PathId> paths_;
    std::vector<PathTotals> layers_;
    /// For each core, and last for none.
    std::vector<SampleTotals*> layerOfCore_;
    std::array<SampleTotals*, kBatch> targets_{};
};

void addTo(PathTotals& sum, const PathTotals& part) {
    for (std::size_t path = 0; path < sum.size(); ++path) {
        sum[path] += part[path];
    }
}

/// The usual case, and by far the largest, goes on as many cores as are worth a tally of their own.
std::vector<PathTotals> addUpRunning(const TreeShape& shape, const Selection& selection,
                                     const WeighOptions& options) {
    constexpr std::size_t kFewestSamples = 200'000;
    constexpr std::size_t kFewestForEachPath = 8;
    const Trace& trace = shape.trace(options.source);
    const TimeRange range = trace.sampling.hasTimes ? selection.range : TimeRange::everything();
    const std::size_t first = firstFrom(trace.samples, range.start);
    const std::size_t count = std::max(firstFrom(trace.samples, range.end), first) - first;
    const std::size_t worthwhile =
        count / std::max(kFewestSamples, kFewestForEachPath * shape.leftOut().index());
    const std::size_t workers =
        std::max<std::size_t>(1, std::min<std::size_t>(worthwhile, options.workers));

    const SelectionFilter filter(trace, selection);
    std::vector<std::vector<PathTotals>> parts(workers);
    parallelFor(workers, static_cast<unsigned>(workers), [&](std::size_t part) {
        Tally tally(shape, options);
        tally.addRunning(trace.samples, first + count * part / workers,
                         first + count * (part + 1) / workers, filter);
        parts[part] = tally.takeLayers();
    });
    for (std::size_t part = 1; part < parts.size(); ++part) {
        for (std::size_t layer = 0; layer < parts[part].size(); ++layer) {
            addTo(parts.front()[layer], parts[part][layer]);
        }
    }
    return std::move(parts.front());
}

std::vector<PathTotals> addUp(const TreeShape& shape, const Selection& selection,
                              const WeighOptions& options) {
    if (options.parts.empty() && shape.options().samples == SampleSet::OnCpu &&
        !samplesLackStates(shape.trace(options.source))) {
        return addUpRunning(shape, selection, options);
    }
    Tally tally(shape, options);
    forEachSampleIn(shape.trace(options.source), selection, shape.options().samples,
                    [&tally, parts = options.parts](const Sample& sample) {
                        const auto part =
                            std::ranges::upper_bound(parts, sample.time, {}, &TimeRange::end);
                        if (parts.empty() || (part != parts.end() && part->contains(sample.time))) {
                            tally.add(sample);
                        }
                    });
    return tally.takeLayers();
}

} // namespace

CallTree::CallTree(std::shared_ptr<const TreeShape> shape, WeightUnit unit,
                   std::vector<SampleTotals> byPath)
    : shape_(std::move(shape)), unit_(unit), before_(std::move(byPath)), leftOut_(before_.back()) {
    SampleTotals sum;
    for (SampleTotals& entry : before_) {
        sum += std::exchange(entry, sum);
    }
}

CallNode CallTree::operator[](NodeId id) const {
    const TreeShape::Node& node = (*shape_)[id];
    return {node.parent, node.function, node.depth,
            selfOf(id),  totalOf(id),   shape_->childrenOf(id)};
}

CallTree callTree(const Trace& trace, const Selection& selection, const SampleSet& set,
                  const Transforms& transforms) {
    const std::vector<TreeShape::Source> sources{{&trace, selection}};
    return weigh(std::make_shared<const TreeShape>(sources, ShapeOptions{set, transforms}),
                 selection, {})
        .all;
}

std::string explainEmpty(const Trace& trace, const CallTree& tree) {
    const SampleTotals total = tree.totalOf(CallTree::kRoot);
    if (total.count > 0) {
        return total.weight > 0 ? "" : "The selected samples weigh nothing.";
    }
    return tree.leftOut().count > 0 ? "The transforms leave none of the selected samples."
                                    : explainNoSamples(trace, tree.shape().options().samples);
}

WeighedTrees weigh(const std::shared_ptr<const TreeShape>& shape, const Selection& selection,
                   const WeighOptions& options) {
    const WeightUnit unit = shape->unit(options.source);
    std::vector<PathTotals> layers = addUp(*shape, selection, options);
    std::vector<TierTree> byTier;
    for (const CoreTier tier : tiersOf(*shape, options)) {
        PathTotals& layer = layers[byTier.size()];
        addTo(layers.back(), layer);
        byTier.push_back({tier, CallTree(shape, unit, std::move(layer))});
    }
    return {CallTree(shape, unit, std::move(layers.back())), std::move(byTier)};
}

SearchResult search(const CallTree& tree, std::string_view text) {
    if (text.empty()) {
        return {};
    }
    const TreeShape& shape = tree.shape();
    SearchResult result{IdVector<NameId, char>(shape.names().size())};
    for (const NameId id : shape.names().ids()) {
        result.matches[id] = containsIgnoringCase(shape.names()[id].name, text) ? 1 : 0;
    }
    std::uint64_t weight = 0;
    for (NodeId id = TreeShape::after(CallTree::kRoot); id != shape[CallTree::kRoot].end;) {
        if (result.has(shape[id].function)) {
            weight += tree.totalOf(id).weight;
            id = shape[id].end;
        } else {
            id = TreeShape::after(id);
        }
    }
    result.share = fraction(weight, tree.totalOf(CallTree::kRoot).weight);
    return result;
}

} // namespace corelane
