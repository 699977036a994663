#pragma once

#include "core/import/text/text_input.h"

namespace corelane::text {

/// The steps of a report in which something was seen, counted from 1. Both ends are included.
struct Steps {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
};

/// One line of a call tree.
struct GraphNode {
    std::size_t depth = 0;
    /// Its children's samples are included.
    std::uint64_t count = 0;
    /// Empty for "???".
    std::string symbol{};
    std::string module{};
    std::optional<std::uint64_t> offsetInModule{};
    std::uint64_t address = 0;
    /// None where the line does not say, so that its caller's state holds.
    std::optional<bool> onCpu{};
    std::optional<Steps> steps{};
    ThreadId thread{};
};

/// The samples that end at one node.
struct GraphLeaf {
    Sample sample;
    std::uint64_t count = 0;
    std::optional<Steps> steps;
    /// The parts of `steps` that belong to its children.
    std::vector<Steps> stepsOfChildren{};
};

/// The call trees of one process, as sample and spindump print them: root first, with inclusive
/// counts. They wait here for the list of binaries that follows them.
class CallGraph {
public:
    void add(GraphNode node) { nodes_.push_back(std::move(node)); }

    /// Takes "0x1000 - 0x1fff name (1.0) <UUID> /path". False for any other line.
    bool addImage(std::string_view line);

    /// Empties the graph. `onCpu` is the state of a sample that no line marks.
    std::vector<GraphLeaf> takeLeaves(TextInput& input, bool onCpu);

private:
    struct Binary {
        std::uint64_t start = 0;
        std::string uuid;
        std::string path;
    };

    FrameId intern(Catalog& catalog, const GraphNode& node) const;

    std::vector<GraphNode> nodes_;
    /// By last address.
    std::map<std::uint64_t, Binary> binaries_;
};

} // namespace corelane::text
