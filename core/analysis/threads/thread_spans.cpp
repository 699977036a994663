#include "core/analysis/threads/thread_spans.h"

#include "core/base/text.h"

namespace corelane {

bool hasTrack(const Trace& trace, SpanKind kind) {
    return std::ranges::any_of(trace.tracks,
                               [kind](const SpanTrack& track) { return track.key.kind == kind; });
}

std::string describeStack(const Catalog& catalog, StackId stack) {
    constexpr std::size_t kMaxFrames = 8;
    const StackTable& stacks = catalog.stacks;
    std::vector<std::string> names;
    for (; stack && names.size() < kMaxFrames; stack = stacks[stack].parent) {
        names.emplace_back(catalog.nameOf(stacks[stack].frame));
    }
    return join(names, " ← ") + (stack ? " ← …" : "");
}

} // namespace corelane
