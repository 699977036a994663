#include "core/analysis/stacks/call_tree.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/escape.h"
#include "core/export/export.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr int kRowHeight = 17;
constexpr int kHeaderHeight = 52;
constexpr int kFooterHeight = 30;
/// For viewers that run no script. A browser lays the labels out again for its own width.
constexpr double kUsualWidth = 1200;
constexpr double kCharacterWidth = 7.3;
/// Narrower frames are left out, so that a large profile still opens at once.
constexpr double kNarrowestShare = 1e-4;

constexpr std::string_view kScript =
#include <flame_graph.js.inc>
    ;

constexpr std::string_view kStyle =
    "text{font:12px ui-monospace,Menlo,'DejaVu Sans Mono',monospace;fill:#1c1f24}"
    "#title{font:600 15px system-ui,sans-serif}"
    ".button{cursor:pointer;fill:#0b5cd5}.hidden{display:none}"
    ".frame{cursor:pointer}.frame text{pointer-events:none}.frame rect{stroke:#fff;stroke-width:.5}"
    ".frame:hover rect{stroke:#1c1f24}.caller{opacity:.55}.match rect{fill:#e58cf0}";

std::string_view colorOf(const CallTree& tree, NodeId node) {
    // In the order of CodeOrigin.
    constexpr std::array kColors{"#d9d3c7", "#f5c26b", "#a9c8ea", "#f0a08c"};
    return kColors[indexOf(tree[node].function ? tree.functionOf(node).origin
                                               : CodeOrigin::Unknown)];
}

std::string_view labelFor(std::string_view name, double share) {
    constexpr std::size_t kShortestLabel = 3;
    auto room = static_cast<std::size_t>(std::max(0.0, share * kUsualWidth / kCharacterWidth - 1));
    const auto continuesCharacter = [](char c) {
        return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
    };
    while (room > 0 && room < name.size() && continuesCharacter(name[room])) {
        --room;
    }
    return room < kShortestLabel ? std::string_view() : name.substr(0, room);
}

std::string titleOf(const ExportRequest& request) {
    constexpr std::array kSets{"Flame graph", "Off-CPU flame graph", "Wall-clock flame graph",
                               "Critical path"};
    const Selection& selection = request.selection;
    return joinWithDots(
        {request.samples.isOfTable() ? titleOf(request.trace, request.samples)
                                     : kSets[indexOf(request.samples.kind)],
         request.trace.simulated ? "simulated" : "", describeThreads(request.trace, selection),
         describeProcess(request.trace, selection), describeCoreSet(selection),
         selection.coreKind ? selection.coreKind->title() : "",
         selection.hasRange() ? formatRange(selection.range.clippedTo(request.trace.range()))
                              : ""});
}

struct Box {
    NodeId node;
    /// The weight to its left.
    std::uint64_t start = 0;
};

/// Each caller comes before its callees.
std::vector<Box> layOut(const CallTree& tree) {
    const std::uint64_t total = tree[CallTree::kRoot].total.weight;
    std::vector<Box> boxes{{CallTree::kRoot}};
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        std::uint64_t start = boxes[i].start;
        for (const NodeId child : tree[boxes[i].node].children) {
            if (fraction(tree[child].total.weight, total) >= kNarrowestShare) {
                boxes.push_back({child, start});
            }
            start += tree[child].total.weight;
        }
    }
    return boxes;
}

void writeBox(std::ostream& out, const CallTree& tree, const Box& box, int top) {
    const CallNode node = tree[box.node];
    const std::uint64_t total = tree[CallTree::kRoot].total.weight;
    const double share = fraction(node.total.weight, total);
    const std::string name = xmlText(tree.nameOf(box.node));
    out << fmt::format(
        R"(<svg class="frame" x="{:.4f}%" y="{}" width="{:.4f}%" height="{}" data-start="{}" )"
        R"(data-weight="{}" data-depth="{}" data-name="{}"><title>{} · {} · {:.2f} %</title>)"
        R"(<rect width="100%" height="100%" fill="{}"/><text x="3" y="12.5">{}</text></svg>)"
        "\n",
        100 * fraction(box.start, total), top, 100 * share, kRowHeight, box.start,
        node.total.weight, node.depth, name, name, formatWeight(node.total.weight, tree.unit()),
        100 * share, colorOf(tree, box.node), xmlText(labelFor(tree.nameOf(box.node), share)));
}

} // namespace

void writeFlameSvg(std::ostream& out, const ExportRequest& request) {
    const CallTree tree = callTree(request.trace, request.selection, request.samples);
    const std::uint64_t total = tree[CallTree::kRoot].total.weight;
    if (total == 0) {
        throw InputError(explainNoSamples(request.trace, request.samples));
    }
    const std::vector<Box> boxes = layOut(tree);
    const int rows = static_cast<int>(tree[boxes.back().node].depth) + 1;
    const int height = kHeaderHeight + rows * kRowHeight + kFooterHeight;
    const std::size_t omitted = tree.size() - boxes.size();
    const std::string caption =
        formatWeight(total, tree.unit()) +
        (omitted > 0 ? " · " + countOf(omitted, "frame") + " under 0.01 % not drawn" : "");

    out << fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{0}">
<title>{1}</title><style>{2}</style><rect width="100%" height="100%" fill="#fff"/>
<text id="title" x="1%" y="22">{1}</text><text x="1%" y="40">{3}</text>
<text id="search" class="button hidden" x="99%" y="22" text-anchor="end">Search</text>
<text id="reset" class="button hidden" x="99%" y="40" text-anchor="end">Reset zoom</text>
<text id="details" x="1%" y="{4}"></text>
<svg id="frames" x="1%" width="98%">
)",
        height, xmlText(titleOf(request)), kStyle, caption, height - kFooterHeight / 3);
    for (const Box& box : boxes) {
        const int row = rows - 1 - static_cast<int>(tree[box.node].depth);
        writeBox(out, tree, box, kHeaderHeight + row * kRowHeight);
    }
    out << "</svg>\n<script><![CDATA[\n" << kScript << "]]></script>\n</svg>\n";
}

} // namespace corelane
