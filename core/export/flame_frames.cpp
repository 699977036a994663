#include "core/export/flame_frames.h"

#include "core/base/text.h"
#include "core/export/escape.h"

#include <fmt/format.h>

#include <cmath>

namespace corelane {
namespace {

/// For viewers that run no script. A browser lays the labels out again for its own width.
constexpr double kUsualWidth = 1200;
constexpr double kCharacterWidth = 7.3;
/// Narrower frames are left out, so that a large profile still opens at once.
constexpr double kNarrowestShare = 1e-4;

constexpr std::string_view kScript =
#include <flame_graph.js.inc>
    ;

std::string colorOfFrame(const StackProfile& profile, NodeId node) {
    if (profile.comparison) {
        const double strength = profile.totalChangeOf(node).strength();
        return fmt::format("hsl({},{:.0f}%,{:.0f}%)", strength > 0 ? 5 : 212,
                           90 * std::sqrt(std::abs(strength)), 87 - 20 * std::abs(strength));
    }
    // In the order of CodeOrigin.
    constexpr std::array kColors{"#d9d3c7", "#f5c26b", "#a9c8ea", "#f0a08c"};
    return kColors[indexOf(node == CallTree::kRoot ? CodeOrigin::Unknown
                                                   : profile.tree.functionOf(node).origin)];
}

std::string_view labelFor(std::string_view name, double share) {
    constexpr std::size_t kShortestLabel = 3;
    const auto room =
        static_cast<std::size_t>(std::max(0.0, share * kUsualWidth / kCharacterWidth - 1));
    return room < kShortestLabel ? std::string_view() : headOf(name, room);
}

std::string figuresOfFrame(const StackProfile& profile, const FlameBox& box) {
    if (const std::optional<Comparison>& comparison = profile.comparison) {
        const Change change = profile.totalChangeOf(box.node);
        return fmt::format("{} → {} ({})", comparison->format(change.before),
                           comparison->format(change.after), comparison->formatDifference(change));
    }
    return fmt::format("{} · {:.2f} %",
                       formatWeight(profile.tree.totalOf(box.node).weight, profile.tree.unit()),
                       100 * box.width);
}

std::string frameElement(const StackProfile& profile, const FlameBox& box, int top) {
    const std::string name = xmlText(profile.tree.nameOf(box.node));
    return fmt::format(
        R"(<svg class="frame" x="{:.4f}%" y="{}" width="{:.4f}%" height="{}" data-start="{:.9f}" )"
        R"(data-weight="{:.9f}" data-depth="{}" data-name="{}"><title>{} · {}</title>)"
        R"(<rect width="100%" height="100%" fill="{}"/><text x="3" y="12.5">{}</text></svg>)"
        "\n",
        100 * box.left, top, 100 * box.width, kFlameRowHeight, box.left, box.width,
        profile.tree.shape()[box.node].depth, name, name, xmlText(figuresOfFrame(profile, box)),
        colorOfFrame(profile, box.node),
        xmlText(labelFor(profile.tree.nameOf(box.node), box.width)));
}

/// Keeps the widest, and of equals the callers, so no frame loses its caller. Returns the narrowest
/// share that stays.
double keepWithinBudget(const StackProfile& profile, std::vector<FlameBox>& boxes,
                        std::size_t budget) {
    std::vector<FlameBox> widest = boxes;
    std::ranges::stable_sort(widest, std::greater<>(), &FlameBox::width);
    std::size_t used = 0;
    const auto end = std::find_if(widest.begin() + 1, widest.end(), [&](const FlameBox& box) {
        used += frameElement(profile, box, 0).size();
        return used > budget;
    });
    if (end == widest.end()) {
        return kNarrowestShare;
    }
    const double narrowest = end->width;
    boxes.assign(widest.begin(), end);
    return narrowest;
}

} // namespace

FlameFrames drawFlameFrames(const StackProfile& profile, const FlameLayout& layout) {
    const TreeShape& shape = profile.tree.shape();
    std::vector<FlameBox> boxes = layOutFlame(profile, CallTree::kRoot, kNarrowestShare);
    const double narrowest = keepWithinBudget(profile, boxes, layout.budget);
    const auto depthOf = [&shape](const FlameBox& box) {
        return static_cast<int>(shape[box.node].depth);
    };
    const int deepest = depthOf(std::ranges::max(boxes, {}, depthOf));

    FlameFrames frames{"", (deepest + 1) * kFlameRowHeight, ""};
    for (const FlameBox& box : boxes) {
        frames.svg += frameElement(profile, box,
                                   (layout.hasRootAtTop ? depthOf(box) : deepest - depthOf(box)) *
                                       kFlameRowHeight);
    }
    std::size_t all = 0;
    for (const NodeId node : profile.tree.ids()) {
        all += profile.has(node) ? 1 : 0;
    }
    if (all > boxes.size()) {
        frames.omission = fmt::format("{} under {:.2g} % not drawn",
                                      countOf(all - boxes.size(), "frame"), 100 * narrowest);
    }
    return frames;
}

std::string_view flameScript() {
    return kScript;
}

std::string_view flameStyle() {
    return ".frame text{font:12px ui-monospace,Menlo,'DejaVu Sans "
           "Mono',monospace;fill:#1c1f24;pointer-events:none}"
           ".hidden{display:none}.frame{cursor:pointer}.frame rect{stroke:#fff;stroke-width:.5}"
           ".frame:hover rect{stroke:#1c1f24}.caller{opacity:.55}.match rect{fill:#e58cf0}";
}

} // namespace corelane
