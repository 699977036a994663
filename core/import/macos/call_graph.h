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
    /// What follows "blocked by" in its state.
    std::string blockedBy{};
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
    /// How much further a callee is indented than its caller.
    static constexpr std::size_t kIndentStep = 2;

    /// `samples` is what its heading says that its roots add up to.
    void startTree(std::size_t rootDepth, std::optional<std::uint64_t> samples);
    void add(GraphNode node);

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

    void endTree();
    FrameId intern(Catalog& catalog, const GraphNode& node) const;

    std::vector<GraphNode> nodes_;
    /// By last address.
    std::map<std::uint64_t, Binary> binaries_;

    std::size_t rootDepth_ = 0;
    /// That of a callee of the last frame.
    std::size_t deepestNext_ = 0;
    std::optional<std::uint64_t> declaredSamples_;
    std::uint64_t rootSamples_ = 0;
    std::uint64_t unevenTrees_ = 0;
    std::uint64_t framesWithoutCaller_ = 0;
};

} // namespace corelane::text
