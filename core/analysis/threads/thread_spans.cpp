#include "core/analysis/threads/thread_spans.h"

#include "core/base/text.h"

namespace corelane {

bool hasTrack(const Trace& trace, SpanKind kind) {
    return std::ranges::any_of(trace.tracks,
                               [kind](const SpanTrack& track) { return track.key.kind == kind; });
}

bool seemsMain(const Catalog& catalog, ThreadId thread) {
    const std::string_view name = catalog.strings[catalog[thread].name];
    return catalog[thread].isMain || catalog[thread].isOldest || name == "main" ||
           name.ends_with("Main") || name.ends_with("main-thread");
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
