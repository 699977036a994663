#pragma once

#include "core/analysis/stacks/comparison.h"

#include <array>
#include <deque>
#include <mutex>

namespace corelane {

/// What to work out about some samples.
struct StackQuery {
    Side subject;
    /// What the subject is compared with.
    std::optional<Side> baseline{};
    Scaling scaling = Scaling::Shares;
    ShapeOptions shape{};
    std::string search{};
    bool splitsByTier = false;
    unsigned workers = 1;
};

/// From 0 to 1, in the order of CoreTier.
using TierShares = std::array<double, kCoreTierCount>;

/// The answer. It keeps alive the traces that it points into.
struct StackProfile {
    StackQuery query;
    /// The subject's, as are `byTier` and `found`.
    CallTree tree;
    std::vector<TierTree> byTier{};
    SearchResult found{};
    std::optional<Comparison> comparison{};
    /// Empty unless there is nothing to show.
    std::string whyEmpty{};

    /// These two need a comparison.
    Change totalChangeOf(NodeId node) const;
    Change selfChangeOf(NodeId node) const;
    /// All 0 unless the query splits by tier.
    TierShares tierSharesOf(NodeId node) const;

    /// Whether the node has samples on either side.
    bool has(NodeId node) const;
    /// In a flame graph, on any scale. In a comparison it is both sides together, so that what is
    /// gone is as easy to see as what is new.
    double widthOf(NodeId node) const;

    /// The functions from the root's child down to the node.
    std::vector<FunctionName> pathOf(NodeId node) const;
    /// The deepest node with samples along a path, which may come from another profile.
    NodeId follow(const std::vector<FunctionName>& path) const;

    /// "28 % matched · 4,000 samples · 4.00 s", and what the transforms left out.
    std::string caption() const;
};

/// Keeps the last few shapes, so that a new selection costs one pass over its samples. Any thread
/// may use it.
class ShapeCache {
public:
    std::shared_ptr<const TreeShape> shapeFor(const StackQuery& query);

private:
    struct Entry {
        std::vector<std::shared_ptr<const Trace>> traces;
        std::shared_ptr<const TreeShape> shape;
    };

    std::mutex mutex_;
    /// The newest first.
    std::deque<Entry> entries_;
};

StackProfile profileStacks(const StackQuery& query, ShapeCache& cache);

/// A frame of a flame graph, in shares of the graph's width.
struct FlameBox {
    NodeId node;
    double left = 0;
    double width = 0;
};

/// The node at full width below its callers, and those of its callees that are at least `narrowest`
/// wide. A caller comes before its callees.
std::vector<FlameBox> layOutFlame(const StackProfile& profile, NodeId zoomed, double narrowest);

} // namespace corelane
