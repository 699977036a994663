#pragma once

#include "core/analysis/stacks/tree_shape.h"

#include <memory>

namespace corelane {

struct CallNode {
    NodeId parent;
    /// None for the root.
    NameId function;
    std::uint32_t depth;
    SampleTotals self;
    SampleTotals total;
    TreeShape::Children children;
};

/// Samples merged by function: the weights of one selection on a shape. Where the shape is of a
/// wider selection, some nodes have no samples.
class CallTree {
public:
    static constexpr NodeId kRoot = TreeShape::kRoot;

    /// `byPath` has an entry for each path of the shape, and last for `leftOut`.
    CallTree(std::shared_ptr<const TreeShape> shape, WeightUnit unit,
             std::vector<SampleTotals> byPath);

    CallNode operator[](NodeId id) const;
    IdRange<NodeId> ids() const { return IdRange<NodeId>(size()); }
    std::size_t size() const { return shape_->size(); }
    WeightUnit unit() const { return unit_; }
    const TreeShape& shape() const { return *shape_; }

    SampleTotals totalOf(NodeId id) const { return between(id, (*shape_)[id].end); }
    SampleTotals selfOf(NodeId id) const { return between(id, TreeShape::after(id)); }
    /// The selected samples that a transform took out.
    SampleTotals leftOut() const { return leftOut_; }

    const NamedFunction& functionOf(NodeId id) const {
        return shape_->names()[(*shape_)[id].function];
    }
    std::string_view nameOf(NodeId id) const { return functionOf(id).name; }

    /// Calls `visit` with each node below the root that has samples, callers first.
    template <class Visit>
    void forEachNode(Visit visit) const {
        const TreeShape& nodes = *shape_;
        for (NodeId id = TreeShape::after(kRoot); id != nodes[kRoot].end;) {
            const bool hasSamples = totalOf(id).count > 0;
            if (hasSamples) {
                visit(id);
            }
            id = hasSamples ? TreeShape::after(id) : nodes[id].end;
        }
    }

private:
    SampleTotals between(NodeId first, NodeId end) const {
        const SampleTotals& low = before_[(*shape_)[first].firstPath.index()];
        const SampleTotals& high = before_[(*shape_)[end].firstPath.index()];
        return {high.count - low.count, high.weight - low.weight};
    }

    std::shared_ptr<const TreeShape> shape_;
    WeightUnit unit_;
    /// For each path, the sum of all those before it.
    std::vector<SampleTotals> before_;
    SampleTotals leftOut_;
};

/// A tree for one use, in which every node has samples. The trace must outlive it.
CallTree callTree(const Trace& trace, const Selection& selection, const SampleSet& set,
                  const Transforms& transforms = {});

/// Why the tree has no weight, and what would give it some. Empty when it has.
std::string explainEmpty(const Trace& trace, const CallTree& tree);

struct WeighOptions {
    /// Which of the shape's traces.
    std::size_t source = 0;
    bool splitsByTier = false;
    unsigned workers = 1;
    /// As in Side.
    std::span<const TimeRange> parts{};
};

/// The samples that ran on one tier of cores.
struct TierTree {
    CoreTier tier;
    CallTree tree;
};

struct WeighedTrees {
    CallTree all;
    /// If asked for: each known tier that the trace has, fastest first.
    std::vector<TierTree> byTier;
};

/// One pass over the selected samples.
WeighedTrees weigh(const std::shared_ptr<const TreeShape>& shape, const Selection& selection,
                   const WeighOptions& options);

struct SearchResult {
    IdVector<NameId, char> matches{};
    /// The part of all weight that lies in or under a match, counted once.
    double share = 0;

    bool has(NameId function) const { return matches.contains(function) && matches[function] != 0; }
};

/// Finds the functions whose names contain the text, ignoring ASCII case.
SearchResult search(const CallTree& tree, std::string_view text);

} // namespace corelane
