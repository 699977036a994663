#include "core/store/references.h"

#include "core/store/table_codec.h"

namespace corelane::store {

References::References(const Trace& trace, bool anonymises)
    : anonymises_(anonymises), uses_(trace.catalog.strings.size()) {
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
    for (const auto& entry : trace.data) {
        addCells(entry.second, used);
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

void References::addCells(const DataTable& table, IdVector<NarrativeId, char>& used) {
    const CellFilter cells(table, anonymises_);
    for (const ColumnId column : table.schema().ids()) {
        for (std::size_t row = 0; row < table.size(); ++row) {
            const Value cell = cells.at(row, column);
            add(cell.text(), TextUse::Data);
            if (cell.parts()) {
                used[cell.parts()] = 1;
            }
        }
    }
}

Value References::keptPart(Value part) const {
    return anonymises_ && isOfUnknownType(part) ? Value() : part;
}

void References::keepNarratives(const Narratives& all, IdVector<NarrativeId, char> used) {
    // A narrative's parts have lower ids than it has.
    for (std::size_t i = all.size(); i-- > 0;) {
        if (used[NarrativeId(i)] == 0) {
            continue;
        }
        for (const Value& recorded : all.allPartsOf(NarrativeId(i))) {
            const Value part = keptPart(recorded);
            add(part.text(), TextUse::Data);
            if (part.parts()) {
                used[part.parts()] = 1;
            }
        }
    }
    for (const NarrativeId id : used.ids()) {
        for (const Value& part : used[id] != 0 ? all.allPartsOf(id) : std::vector<Value>()) {
            narratives_.kinds.append(keptPart(part).kind);
            narratives_.bits.append(keptPart(part).bits);
        }
        narratives_.ends.append(narratives_.bits.size());
    }
}

} // namespace corelane::store
