#pragma once

#include "core/analysis/stack_weights.h"

namespace corelane {

/// Samples added up by their stacks.
struct StackAmounts {
    IdVector<StackId, SampleTotals> byStack;
    SampleTotals withoutStack;
    WeightUnit unit = WeightUnit::Samples;

    explicit StackAmounts(const StackTable& stacks) : byStack(stacks.stackCount()) {}

    void add(const Sample& sample) {
        (sample.stack ? byStack[sample.stack] : withoutStack).add(sample);
    }
};

StackAmounts stackAmounts(const Trace& trace, const Selection& selection, SampleSet set);

using NodeId = Id<struct NodeTag>;

struct CallNode {
    NodeId parent{};
    /// None for the root, and for its child that holds the samples without a stack.
    FunctionId function{};
    /// One of the function's frames, for its source line.
    FrameId frame{};
    std::uint32_t depth = 0;
    SampleTotals self{};
    SampleTotals total{};
    /// By name, so that a function keeps its place when the selection changes.
    std::vector<NodeId> children{};
};

/// Samples merged top-down by function. A node's id is above its parent's.
class CallTree {
public:
    static constexpr NodeId kRoot{0};

    /// The catalog must outlive the tree.
    CallTree(const Catalog& catalog, const StackAmounts& amounts);

    const CallNode& operator[](NodeId id) const { return nodes_[id]; }
    IdRange<NodeId> ids() const { return nodes_.ids(); }
    std::size_t size() const { return nodes_.size(); }
    std::uint32_t depth() const { return depth_; }
    WeightUnit unit() const { return unit_; }

    /// "all" for the root, "[no stack]" for samples without one.
    std::string_view nameOf(NodeId id) const;

    /// The functions from the root's child down to the node.
    std::vector<FunctionId> pathOf(NodeId id) const;

    /// The deepest node along a path, which may come from another tree of the same trace.
    NodeId follow(const std::vector<FunctionId>& path) const;

private:
    const Catalog* catalog_;
    IdVector<NodeId, CallNode> nodes_;
    std::uint32_t depth_ = 0;
    WeightUnit unit_;
};

CallTree callTree(const Trace& trace, const Selection& selection, SampleSet set);

struct SearchResult {
    IdVector<NodeId, char> matches;
    /// The part of all weight that lies in or under a match, counted once.
    double share = 0;
};

/// Finds the functions whose names contain the text, ignoring ASCII case.
SearchResult search(const CallTree& tree, std::string_view text);

} // namespace corelane
