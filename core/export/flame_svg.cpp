#include "core/analysis/stacks/stack_weights.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/escape.h"
#include "core/export/export.h"
#include "core/export/flame_frames.h"

#include <fmt/format.h>

#include <ostream>

namespace corelane {
namespace {

constexpr int kHeaderHeight = 52;
constexpr int kFooterHeight = 30;

constexpr std::string_view kStyle =
    "text{font:12px ui-monospace,Menlo,'DejaVu Sans Mono',monospace;fill:#1c1f24}"
    "#title{font:600 15px system-ui,sans-serif}.button{cursor:pointer;fill:#0b5cd5}";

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

} // namespace

void writeFlameSvg(std::ostream& out, const ExportRequest& request) {
    ShapeCache cache;
    const StackProfile profile = profileStacks(
        {.subject = {borrowed(request.trace), request.selection}, .shape = {request.samples}},
        cache);
    const std::uint64_t total = profile.tree.totalOf(CallTree::kRoot).weight;
    if (total == 0) {
        throw InputError(explainNoSamples(request.trace, request.samples));
    }
    const FlameFrames frames = drawFlameFrames(profile, {});
    const int height = kHeaderHeight + frames.height + kFooterHeight;
    out << fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{0}">
<title>{1}</title><style>{2}{5}</style><rect width="100%" height="100%" fill="#fff"/>
<text id="title" x="1%" y="22">{1}</text><text x="1%" y="40">{3}</text>
<text id="search" class="button hidden" x="99%" y="22" text-anchor="end">Search</text>
<text id="reset" class="button hidden" x="99%" y="40" text-anchor="end">Reset zoom</text>
<text id="details" x="1%" y="{4}"></text>
<svg id="frames" x="1%" y="{6}" width="98%">
)",
        height, xmlText(titleOf(request)), kStyle,
        joinWithDots({formatWeight(total, profile.tree.unit()), frames.omission}),
        height - kFooterHeight / 3, flameStyle(), kHeaderHeight);
    out << frames.svg << "</svg>\n<script><![CDATA[\n" << flameScript() << "]]></script>\n</svg>\n";
}

} // namespace corelane
