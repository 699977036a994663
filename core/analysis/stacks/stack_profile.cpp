#include "core/analysis/stacks/stack_profile.h"

#include "core/base/text.h"

#include <algorithm>

namespace corelane {

Change StackProfile::totalChangeOf(NodeId node) const {
    return comparison->changeOf(comparison->before().totalOf(node).weight,
                                tree.totalOf(node).weight);
}

Change StackProfile::selfChangeOf(NodeId node) const {
    return comparison->changeOf(comparison->before().selfOf(node).weight, tree.selfOf(node).weight);
}

TierShares StackProfile::tierSharesOf(NodeId node) const {
    TierShares shares{};
    for (const TierTree& part : byTier) {
        shares[indexOf(part.tier)] =
            fraction(part.tree.totalOf(node).weight, tree.totalOf(node).weight);
    }
    return shares;
}

bool StackProfile::has(NodeId node) const {
    return tree.totalOf(node).count > 0 ||
           (comparison && comparison->before().totalOf(node).count > 0);
}

double StackProfile::widthOf(NodeId node) const {
    if (!comparison) {
        return static_cast<double>(tree.totalOf(node).weight);
    }
    const Change change = totalChangeOf(node);
    return change.before + change.after;
}

std::vector<FunctionName> StackProfile::pathOf(NodeId node) const {
    std::vector<FunctionName> path;
    for (const NodeId step : tree.shape().lineageOf(node)) {
        path.push_back(tree.functionOf(step).key());
    }
    return path;
}

NodeId StackProfile::follow(const std::vector<FunctionName>& path) const {
    const TreeShape& shape = tree.shape();
    NodeId node = CallTree::kRoot;
    for (const FunctionName& name : path) {
        const NameId function = shape.names().find(name);
        NodeId next;
        for (const NodeId child : shape.childrenOf(node)) {
            next = shape[child].function == function ? child : next;
        }
        if (!next || widthOf(next) == 0) {
            break;
        }
        node = next;
    }
    return node;
}

std::string StackProfile::caption() const {
    if (!whyEmpty.empty()) {
        return {};
    }
    std::vector<std::string> parts;
    if (!query.search.empty()) {
        parts.push_back(found.share > 0 ? formatPercent(found.share) + " matched"
                                        : "No function matches");
    }
    if (comparison) {
        const double before = search(comparison->before(), query.search).share;
        return joinWithDots({comparison->totals(), before > 0 || found.share > 0
                                                       ? formatPercent(before) +
                                                             " matched before, " +
                                                             formatPercent(found.share) + " after"
                                                       : join(parts, "")});
    }
    SampleTotals selected = tree.totalOf(CallTree::kRoot);
    parts.push_back(describeAmount(selected, tree.unit(), query.shape.samples));
    if (tree.leftOut().count > 0) {
        selected += tree.leftOut();
        parts.push_back(formatPercent(fraction(tree.leftOut().weight, selected.weight)) +
                        " of the selection left out");
    }
    return join(parts, " · ");
}

std::shared_ptr<const TreeShape> ShapeCache::shapeFor(const StackQuery& query) {
    constexpr std::size_t kMaxKept = 3;
    std::vector<std::shared_ptr<const Trace>> traces{query.subject.trace};
    if (query.baseline && query.baseline->trace != query.subject.trace) {
        traces.push_back(query.baseline->trace);
    }

    // Held while building: the next job of a drag then waits for the shape, and does not repeat it.
    const std::lock_guard lock(mutex_);
    std::erase_if(entries_, [&traces](const Entry& entry) { return entry.traces != traces; });
    const auto found = std::ranges::find_if(
        entries_, [&query](const Entry& entry) { return entry.shape->options() == query.shape; });
    if (found != entries_.end()) {
        std::rotate(entries_.begin(), found, found + 1);
        return entries_.front().shape;
    }
    std::vector<TreeShape::Source> sources;
    sources.reserve(traces.size());
    for (const std::shared_ptr<const Trace>& trace : traces) {
        sources.push_back({trace.get()});
    }
    entries_.resize(std::min(entries_.size(), kMaxKept - 1));
    entries_.push_front({traces, std::make_shared<const TreeShape>(sources, query.shape)});
    return entries_.front().shape;
}

StackProfile profileStacks(const StackQuery& query, ShapeCache& cache) {
    const std::shared_ptr<const TreeShape> shape = cache.shapeFor(query);
    WeighedTrees trees = weigh(shape, query.subject.selection,
                               {0, query.splitsByTier, query.workers, query.subject.parts});
    StackProfile profile{query, std::move(trees.all), std::move(trees.byTier)};
    profile.found = search(profile.tree, query.search);
    profile.whyEmpty = explainEmpty(*query.subject.trace, profile.tree);
    if (!query.baseline) {
        return profile;
    }

    const Side& baseline = *query.baseline;
    const std::size_t source = baseline.trace == query.subject.trace ? 0 : 1;
    CallTree before =
        weigh(shape, baseline.selection, {source, false, query.workers, baseline.parts}).all;
    if (const std::string why = explainEmpty(*baseline.trace, before); !why.empty()) {
        profile.whyEmpty = "There is nothing to compare on the side before. " + why;
    } else if (!profile.whyEmpty.empty()) {
        profile.whyEmpty = "There is nothing to compare on the side after. " + profile.whyEmpty;
    }
    profile.comparison.emplace(baseline, std::move(before), query.subject, profile.tree,
                               query.scaling);
    return profile;
}

std::vector<FlameBox> layOutFlame(const StackProfile& profile, NodeId zoomed, double narrowest) {
    const double whole = profile.widthOf(zoomed);
    if (!profile.whyEmpty.empty() || whole == 0) {
        return {};
    }
    const TreeShape& shape = profile.tree.shape();
    std::vector<FlameBox> boxes{{CallTree::kRoot, 0, 1}};
    for (const NodeId node : shape.lineageOf(zoomed)) {
        boxes.push_back({node, 0, 1});
    }
    for (std::size_t next = boxes.size() - 1; next < boxes.size(); ++next) {
        double left = boxes[next].left;
        for (const NodeId child : shape.childrenOf(boxes[next].node)) {
            const double width = profile.widthOf(child) / whole;
            if (width >= narrowest && width > 0) {
                boxes.push_back({child, left, width});
            }
            left += width;
        }
    }
    return boxes;
}

} // namespace corelane
