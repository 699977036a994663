#include "core/import/macos/call_graph.h"

namespace corelane::text {

void CallGraph::startTree(std::size_t rootDepth, std::optional<std::uint64_t> samples) {
    endTree();
    rootDepth_ = deepestNext_ = rootDepth;
    declaredSamples_ = samples;
}

void CallGraph::add(GraphNode node) {
    framesWithoutCaller_ += node.depth > deepestNext_ ? 1 : 0;
    deepestNext_ = node.depth + kIndentStep;
    rootSamples_ += node.depth <= rootDepth_ ? node.count : 0;
    nodes_.push_back(std::move(node));
}

void CallGraph::endTree() {
    unevenTrees_ += declaredSamples_.value_or(rootSamples_) != rootSamples_ ? 1 : 0;
    declaredSamples_.reset();
    rootSamples_ = 0;
    deepestNext_ = 0;
}

bool CallGraph::addImage(std::string_view line) {
    std::string_view first = takeWord(line);
    skipPrefix(first, "*");
    const std::optional<std::uint64_t> start = parseAddress(first);
    if (!start || takeWord(line) != "-") {
        return false;
    }
    const std::size_t uuidEnd = line.rfind('>');
    const std::size_t uuidStart = line.rfind('<', uuidEnd);
    const std::optional<std::uint64_t> last = parseAddress(line.substr(0, line.find(' ')));
    if (last && uuidEnd != kNowhere && uuidStart != kNowhere) {
        const std::size_t path = std::min(line.find('/', uuidEnd), line.size());
        binaries_[*last] = {*start,
                            std::string(line.substr(uuidStart + 1, uuidEnd - uuidStart - 1)),
                            std::string(line.substr(path))};
    }
    return true;
}

FrameId CallGraph::intern(Catalog& catalog, const GraphNode& node) const {
    StringPool& strings = catalog.strings;
    Frame frame{.address = node.address, .symbol = strings.intern(node.symbol)};
    if (!node.module.empty()) {
        Image image;
        image.name = strings.intern(node.module);
        const auto binary = binaries_.lower_bound(node.address);
        if (binary != binaries_.end() && binary->second.start <= node.address) {
            image.path = strings.intern(binary->second.path);
            image.uuid = strings.intern(binary->second.uuid);
            image.loadAddress = binary->second.start;
        } else if (node.offsetInModule && !frame.symbol) {
            image.loadAddress = node.address - *node.offsetInModule;
        }
        image.isAnnounced = !frame.symbol && image.loadAddress != 0;
        frame.image = catalog.stacks.intern(image);
    }
    return catalog.stacks.intern(frame);
}

std::vector<GraphLeaf> CallGraph::takeLeaves(TextInput& input, bool onCpu) {
    endTree();
    input.noteMissingLines("a call tree has more or fewer samples than its heading says",
                           std::exchange(unevenTrees_, 0));
    input.noteMissingLines("a frame stands under no caller",
                           std::exchange(framesWithoutCaller_, 0));
    std::vector<GraphLeaf> leaves;
    std::vector<std::size_t> path;
    std::uint64_t excesses = 0;
    for (const GraphNode& node : nodes_) {
        while (!path.empty() && nodes_[path.back()].depth >= node.depth) {
            path.pop_back();
        }
        Sample sample{.thread = node.thread, .onCpu = onCpu};
        if (!path.empty()) {
            GraphLeaf& caller = leaves[path.back()];
            excesses += node.count > caller.count ? 1 : 0;
            caller.count -= std::min(node.count, caller.count);
            if (node.steps) {
                caller.stepsOfChildren.push_back(*node.steps);
            }
            sample = caller.sample;
        }
        const FrameId frame = intern(input.catalog, node);
        sample.stack = input.catalog.stacks.intern(std::span(&frame, 1), sample.stack);
        sample.onCpu = node.onCpu.value_or(static_cast<bool>(sample.onCpu));
        path.push_back(leaves.size());
        leaves.push_back({sample, node.count, node.steps});
    }
    input.facts.rows += nodes_.size();
    input.facts.notes.warn(
        "inconsistent-counts",
        "A frame has more samples than its caller has left, so the total is too high.", excesses);
    std::erase_if(leaves, [](const GraphLeaf& leaf) { return leaf.count == 0; });
    nodes_.clear();
    binaries_.clear();
    return leaves;
}

} // namespace corelane::text
