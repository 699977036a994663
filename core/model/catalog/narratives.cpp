#include "core/model/catalog/narratives.h"

namespace corelane {

NarrativeId Narratives::add(std::span<const Value> parts) {
    for (const Value& part : parts) {
        columns_.bits.append(part.bits);
        columns_.kinds.append(part.kind);
    }
    columns_.ends.append(columns_.bits.size());
    return NarrativeId(columns_.ends.size() - 1);
}

std::vector<Value> Narratives::partsOf(NarrativeId id, std::size_t limit) const {
    const std::size_t start = id.index() == 0 ? 0 : columns_.ends[id.index() - 1];
    const std::size_t end = std::min<std::size_t>(columns_.ends[id.index()], start + limit);
    std::vector<Value> parts;
    parts.reserve(end - start);
    for (std::size_t i = start; i < end; ++i) {
        parts.push_back({columns_.bits[i], columns_.kinds[i]});
    }
    return parts;
}

std::vector<Value> Narratives::flattened(NarrativeId id) const {
    std::vector<Value> parts;
    std::vector<Value> pending; // The next part is last.
    if (id) {
        pending.push_back(Value::of(ValueKind::Narrative, id));
    }
    for (std::size_t step = 0; step < kMaxParts && !pending.empty(); ++step) {
        const Value part = pending.back();
        pending.pop_back();
        const NarrativeId nested = part.narrative();
        if (!nested) {
            parts.push_back(part);
            continue;
        }
        const std::vector<Value> inner = partsOf(nested);
        pending.insert(pending.end(), inner.rbegin(), inner.rend());
    }
    if (!pending.empty()) {
        parts.push_back(Value::of(ValueKind::Narrative, id));
    }
    return parts;
}

} // namespace corelane
