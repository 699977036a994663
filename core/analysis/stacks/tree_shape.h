#pragma once

#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/stacks/transform.h"

#include <algorithm>

namespace corelane {

using NodeId = Id<struct NodeTag>;
/// One distinct sequence of functions, from the root of a tree to where a sample ends.
using PathId = Id<struct PathTag>;

enum class Direction { TopDown, BottomUp };

struct ShapeOptions {
    SampleSet samples = SampleSet::OnCpu;
    Transforms transforms{};
    Direction direction = Direction::TopDown;

    bool operator==(const ShapeOptions&) const = default;
};

/// The nodes of a call tree without their weights: all that is slow to work out, and does not
/// change with the selection. Two traces can share one shape, and then their nodes have the same
/// ids.
///
/// The paths are sorted and the nodes are in pre-order, so a subtree is one run of nodes and one
/// run of paths. Running totals by path then give the weight of any node with a subtraction.
class TreeShape {
public:
    static constexpr NodeId kRoot{0};

    struct Source {
        /// It must outlive the shape.
        const Trace* trace = nullptr;
        /// The shape has the stacks of these samples, and so serves any selection inside this one.
        Selection widest{};
    };

    struct Node {
        NodeId parent{};
        /// None for the root.
        NameId function{};
        std::uint32_t depth = 0;
        /// The first node after its subtree.
        NodeId end{};
        PathId firstPath{};
    };

    /// By name, so that a function keeps its place when the selection changes.
    struct Children {
        struct Iterator {
            const TreeShape* shape;
            NodeId node;

            NodeId operator*() const { return node; }
            void operator++() { node = (*shape)[node].end; }
            bool operator==(const Iterator&) const = default;
        };

        Iterator first;
        Iterator last;

        Iterator begin() const { return first; }
        Iterator end() const { return last; }
    };

    TreeShape(const std::vector<Source>& sources, const ShapeOptions& options);

    const ShapeOptions& options() const { return options_; }
    const FunctionNames& names() const { return names_; }
    const Trace& trace(std::size_t source) const { return *traces_[source]; }
    WeightUnit unit(std::size_t source) const { return units_[source]; }

    /// The id after the last node's is valid too, for its `firstPath`.
    const Node& operator[](NodeId id) const { return nodes_[id]; }
    std::size_t size() const { return nodes_.size() - 1; }
    static NodeId after(NodeId id) { return NodeId(id.index() + 1); }
    Children childrenOf(NodeId id) const { return {{this, after(id)}, {this, nodes_[id].end}}; }

    /// It comes after every real path, and takes the samples that a transform leaves out.
    PathId leftOut() const { return PathId(leaves_.size()); }
    /// For each stack of the source, and last for no stack.
    std::span<const PathId> paths(std::size_t source) const { return pathOfStack_[source]; }
    static PathId pathOf(std::span<const PathId> paths, StackId stack) {
        return paths[std::min(stack.index(), paths.size() - 1)];
    }
    NodeId leafOf(PathId path) const { return leaves_[path]; }

    /// From the root's child down to the node.
    std::vector<NodeId> lineageOf(NodeId id) const;

private:
    /// The paths must come in sorted order. `open` is the lineage of the last, with the root.
    PathId addPath(std::span<const NameId> path, std::vector<NodeId>& open);
    void close(std::vector<NodeId>& open, std::size_t kept);

    ShapeOptions options_;
    FunctionNames names_;
    std::vector<const Trace*> traces_;
    std::vector<WeightUnit> units_;
    IdVector<NodeId, Node> nodes_;
    IdVector<PathId, NodeId> leaves_;
    std::vector<std::vector<PathId>> pathOfStack_;
};

} // namespace corelane
