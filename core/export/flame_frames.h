#pragma once

#include "core/analysis/stacks/stack_profile.h"

/// The frames of a flame graph as SVG, for flame_graph.js to zoom and search.
namespace corelane {

inline constexpr int kFlameRowHeight = 17;

struct FlameFrames {
    /// An element of the class "frame" for each.
    std::string svg;
    int height = 0;
    /// How many are not drawn, and why. Empty when all are.
    std::string omission;
};

struct FlameLayout {
    bool hasRootAtTop = false;
    /// The narrowest frames are left out until the rest take about this many bytes.
    std::size_t budget = std::numeric_limits<std::size_t>::max();
};

/// The profile must have some weight.
FlameFrames drawFlameFrames(const StackProfile& profile, const FlameLayout& layout);

/// It looks for the ids "frames", "details", "reset" and "search", and for a field "query" if there
/// is one.
std::string_view flameScript();
std::string_view flameStyle();

} // namespace corelane
