#include "core/analysis/stacks/tree_shape.h"

namespace corelane {
namespace {

std::vector<const Catalog*> catalogsOf(const std::vector<TreeShape::Source>& sources) {
    std::vector<const Catalog*> catalogs;
    catalogs.reserve(sources.size());
    for (const TreeShape::Source& source : sources) {
        catalogs.push_back(&source.trace->catalog);
    }
    return catalogs;
}

/// None among them stands for the samples without a stack.
std::vector<StackId> sampledStacks(const TreeShape::Source& source, const SampleSet& set) {
    const std::size_t count = source.trace->catalog.stacks.stackCount();
    std::vector<bool> isSampled(count + 1);
    const auto mark = [&isSampled, count](const auto& item) {
        isSampled[std::min(item.stack.index(), count)] = true;
    };
    if (set == SampleSet::CriticalPath) {
        // Another selection's path may lead anywhere.
        mark(Sample());
        std::for_each(source.trace->samples.begin(), source.trace->samples.end(), mark);
        for (const SpanTrack& track : source.trace->tracks) {
            for (const SpanLane& lane : track.lanes) {
                std::for_each(lane.intervals().begin(), lane.intervals().end(), mark);
            }
        }
    } else {
        forEachSampleIn(*source.trace, source.widest, set, mark);
    }
    std::vector<StackId> stacks;
    for (std::size_t i = 0; i <= count; ++i) {
        if (isSampled[i]) {
            stacks.push_back(i < count ? StackId(i) : StackId());
        }
    }
    return stacks;
}

/// The stacks of the sources as sequences of functions, after the transforms.
class PathList {
public:
    struct Entry {
        std::size_t start = 0;
        std::size_t length = 0;
        std::size_t source = 0;
        StackId stack;
    };

    PathList(const FunctionNames& names, const std::vector<TreeShape::Source>& sources,
             const ShapeOptions& options) {
        const StackEditor editor(names, options.transforms);
        const NameId noStack = names.find({std::string(FunctionNames::kNoStack), {}});
        std::vector<NameId> path;
        for (std::size_t source = 0; source < sources.size(); ++source) {
            const StackTable& stacks = sources[source].trace->catalog.stacks;
            for (const StackId leaf : sampledStacks(sources[source], options.samples)) {
                path.assign(leaf ? 0 : 1, noStack);
                for (StackId stack = leaf; stack; stack = stacks[stack].parent) {
                    path.push_back(names.of(source, stacks[stack].frame));
                }
                std::ranges::reverse(path);
                if (editor.edit(path)) {
                    entries_.push_back({functions_.size(), path.size(), source, leaf});
                    append(path, options.direction);
                }
            }
        }
        std::ranges::sort(entries_, [this](const Entry& a, const Entry& b) {
            return std::ranges::lexicographical_compare(pathOf(a), pathOf(b));
        });
    }

    /// Sorted by path.
    const std::vector<Entry>& entries() const { return entries_; }

    std::span<const NameId> pathOf(const Entry& entry) const {
        return std::span(functions_).subspan(entry.start, entry.length);
    }

private:
    void append(const std::vector<NameId>& rootFirst, Direction direction) {
        if (direction == Direction::TopDown) {
            functions_.insert(functions_.end(), rootFirst.begin(), rootFirst.end());
        } else {
            functions_.insert(functions_.end(), rootFirst.rbegin(), rootFirst.rend());
        }
    }

    std::vector<NameId> functions_;
    std::vector<Entry> entries_;
};

} // namespace

TreeShape::TreeShape(const std::vector<Source>& sources, const ShapeOptions& options)
    : options_(options), names_(catalogsOf(sources)) {
    for (const Source& source : sources) {
        traces_.push_back(source.trace);
        units_.push_back(unitOf(*source.trace, options.samples));
        pathOfStack_.emplace_back(source.trace->catalog.stacks.stackCount() + 1);
    }

    const PathList list(names_, sources, options);
    std::vector<NodeId> open{nodes_.add({.firstPath = PathId(0)})};
    for (const PathList::Entry& entry : list.entries()) {
        std::vector<PathId>& ofStack = pathOfStack_[entry.source];
        ofStack[std::min(entry.stack.index(), ofStack.size() - 1)] =
            addPath(list.pathOf(entry), open);
    }
    close(open, 0);
    nodes_.add({.firstPath = leftOut()});
    for (std::vector<PathId>& ofStack : pathOfStack_) {
        std::ranges::replace(ofStack, PathId(), leftOut());
    }
}

PathId TreeShape::addPath(std::span<const NameId> path, std::vector<NodeId>& open) {
    std::size_t shared = 0;
    while (shared < path.size() && shared + 1 < open.size() &&
           nodes_[open[shared + 1]].function == path[shared]) {
        ++shared;
    }
    if (shared == path.size()) {
        return PathId(leaves_.size() - 1); // In sorted order, only an equal path is a prefix.
    }
    close(open, shared + 1);
    for (const NameId function : path.subspan(shared)) {
        open.push_back(nodes_.add({.parent = open.back(),
                                   .function = function,
                                   .depth = static_cast<std::uint32_t>(open.size()),
                                   .firstPath = PathId(leaves_.size())}));
    }
    return leaves_.add(open.back());
}

void TreeShape::close(std::vector<NodeId>& open, std::size_t kept) {
    for (; open.size() > kept; open.pop_back()) {
        nodes_[open.back()].end = NodeId(nodes_.size());
    }
}

std::vector<NodeId> TreeShape::lineageOf(NodeId id) const {
    std::vector<NodeId> lineage;
    for (; id != kRoot; id = nodes_[id].parent) {
        lineage.push_back(id);
    }
    std::ranges::reverse(lineage);
    return lineage;
}

} // namespace corelane
