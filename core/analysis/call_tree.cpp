#include "core/analysis/call_tree.h"

#include "core/base/text.h"

namespace corelane {
namespace {

struct Edge {
    NodeId parent;
    FunctionId function;

    bool operator==(const Edge&) const = default;
    std::uint64_t hash() const { return hashOf(parent.index(), function.index()); }
};

/// The sampled stacks and all their ancestors.
IdVector<StackId, char> stacksInUse(const StackTable& stacks, const StackAmounts& amounts) {
    IdVector<StackId, char> used(stacks.stackCount());
    for (const StackId sampled : used.ids()) {
        StackId stack = amounts.byStack[sampled].count > 0 ? sampled : StackId();
        for (; stack && used[stack] == 0; stack = stacks[stack].parent) {
            used[stack] = 1;
        }
    }
    return used;
}

} // namespace

CallTree::CallTree(const Catalog& catalog, const StackAmounts& amounts)
    : catalog_(&catalog), unit_(amounts.unit) {
    const StackTable& stacks = catalog.stacks;

    // Edges and nodes are added in step, so an edge's id is its node's.
    InternTable<NodeId, Edge> edges;
    const auto nodeFor = [&](NodeId parent, FunctionId function, FrameId frame) {
        const NodeId node = edges.intern({parent, function});
        if (!nodes_.contains(node)) {
            nodes_.add({parent, function, frame, parent ? nodes_[parent].depth + 1 : 0});
        }
        return node;
    };
    nodeFor({}, {}, {});

    const IdVector<StackId, char> used = stacksInUse(stacks, amounts);
    IdVector<StackId, NodeId> nodeOfStack(used.size());
    for (const StackId id : used.ids()) {
        if (used[id] != 0) {
            const auto [parent, frame] = stacks[id];
            const NodeId caller = parent ? nodeOfStack[parent] : kRoot;
            nodeOfStack[id] = nodeFor(caller, stacks.functionOf(frame), frame);
            nodes_[nodeOfStack[id]].self += amounts.byStack[id];
        }
    }
    if (amounts.withoutStack.count > 0) {
        const NodeId node = nodeFor(kRoot, {}, {});
        nodes_[node].self = amounts.withoutStack;
    }

    for (std::size_t i = nodes_.size(); i-- > 0;) {
        CallNode& node = nodes_[NodeId(i)];
        node.total += node.self;
        depth_ = std::max(depth_, node.depth);
        std::ranges::sort(node.children, {}, [this](NodeId child) { return nameOf(child); });
        if (node.parent) {
            nodes_[node.parent].total += node.total;
            nodes_[node.parent].children.emplace_back(i);
        }
    }
}

std::string_view CallTree::nameOf(NodeId id) const {
    if (const FunctionId function = nodes_[id].function) {
        return catalog_->strings[catalog_->stacks[function].name];
    }
    return id == kRoot ? "all" : "[no stack]";
}

std::vector<FunctionId> CallTree::pathOf(NodeId id) const {
    std::vector<FunctionId> path;
    for (; id != kRoot; id = nodes_[id].parent) {
        path.push_back(nodes_[id].function);
    }
    std::ranges::reverse(path);
    return path;
}

NodeId CallTree::follow(const std::vector<FunctionId>& path) const {
    NodeId node = kRoot;
    for (const FunctionId function : path) {
        const std::vector<NodeId>& children = nodes_[node].children;
        const auto child = std::ranges::find(children, function,
                                             [this](NodeId id) { return nodes_[id].function; });
        if (child == children.end()) {
            break;
        }
        node = *child;
    }
    return node;
}

StackAmounts stackAmounts(const Trace& trace, const Selection& selection, SampleSet set) {
    StackAmounts amounts(trace.catalog.stacks);
    amounts.unit = unitOf(trace, set);
    if (set != SampleSet::OnCpu) {
        forEachSampleIn(trace, selection, set,
                        [&amounts](const Sample& sample) { amounts.add(sample); });
        return amounts;
    }
    // The usual case, and by far the largest, goes without a call for each sample.
    SelectionFilter(trace, selection).forEachSample([&amounts](const Sample& sample) {
        if (sample.onCpu) {
            amounts.add(sample);
        }
    });
    return amounts;
}

CallTree callTree(const Trace& trace, const Selection& selection, SampleSet set) {
    return {trace.catalog, stackAmounts(trace, selection, set)};
}

SearchResult search(const CallTree& tree, std::string_view text) {
    SearchResult result{IdVector<NodeId, char>(tree.size())};
    IdVector<NodeId, char> covered(tree.size());
    std::uint64_t weight = 0;
    for (const NodeId id : tree.ids()) {
        const CallNode& node = tree[id];
        if (!node.parent || text.empty()) {
            continue;
        }
        const bool matches = containsIgnoringCase(tree.nameOf(id), text);
        result.matches[id] = matches ? 1 : 0;
        covered[id] = matches || covered[node.parent] != 0 ? 1 : 0;
        weight += covered[id] != 0 ? node.self.weight : 0;
    }
    result.share = fraction(weight, tree[CallTree::kRoot].total.weight);
    return result;
}

} // namespace corelane
