#include "core/store/references.h"

namespace corelane::store {

References::References(const Trace& trace) : uses_(trace.catalog.strings.size()) {
    addNames(trace);
    for (const Cause& cause : trace.catalog.causes.items()) {
        add(cause.text, TextUse::Data);
    }
    IdVector<NarrativeId, char> used(trace.catalog.narratives.size());
    for (const SpanTrack& track : trace.tracks) {
        for (const SpanLane& lane : track.lanes) {
            for (const Span& span : lane.intervals()) {
                add(span.name, TextUse::Data);
                if (span.note) {
                    used[span.note] = 1;
                }
            }
        }
    }
    keepNarratives(trace.catalog.narratives, std::move(used));
}

void References::add(StringId id, TextUse use) {
    if (id) {
        uses_[id] = std::max(uses_[id].value_or(use), use);
    }
}

void References::addNames(const Trace& trace) {
    const StackTable& stacks = trace.catalog.stacks;
    for (const FrameId id : IdRange<FrameId>(stacks.frameCount())) {
        add(stacks[id].symbol, TextUse::Code);
        add(stacks[id].file, TextUse::Path);
    }
    for (const FunctionId id : IdRange<FunctionId>(stacks.functionCount())) {
        add(stacks[id].name, TextUse::Code);
    }
    for (const ImageId id : IdRange<ImageId>(stacks.imageCount())) {
        add(stacks[id].name, TextUse::Message);
        add(stacks[id].path, TextUse::Path);
    }
    for (const ImageLoad& image : trace.images) {
        add(image.path, TextUse::Path);
    }
    for (const Process& process : trace.catalog.processes()) {
        add(process.name, TextUse::Message);
    }
}

void References::keepNarratives(const Narratives& all, IdVector<NarrativeId, char> used) {
    // A narrative's parts have lower ids than it has.
    for (std::size_t i = all.size(); i-- > 0;) {
        if (used[NarrativeId(i)] == 0) {
            continue;
        }
        for (const Value& part : all.partsOf(NarrativeId(i))) {
            add(part.text(), TextUse::Data);
            if (part.narrative()) {
                used[part.narrative()] = 1;
            }
        }
    }
    for (const NarrativeId id : used.ids()) {
        for (const Value& part : used[id] != 0 ? all.partsOf(id) : std::vector<Value>()) {
            narratives_.kinds.append(part.kind);
            narratives_.bits.append(part.bits);
        }
        narratives_.ends.append(narratives_.bits.size());
    }
}

} // namespace corelane::store
