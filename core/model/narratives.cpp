#include "core/model/narratives.h"

namespace corelane {

NarrativeId Narratives::add(std::span<const Value> parts) {
    for (const Value& part : parts) {
        bits_.append(part.bits);
        kinds_.append(part.kind);
    }
    ends_.append(bits_.size());
    return NarrativeId(ends_.size() - 1);
}

std::vector<Value> Narratives::flattened(NarrativeId id) const {
    constexpr int kMostSteps = 1024;

    std::vector<Value> parts;
    std::vector<Value> pending; // The next part is last.
    if (id) {
        pending.push_back(Value::of(ValueKind::Narrative, id));
    }
    for (int step = 0; step < kMostSteps && !pending.empty(); ++step) {
        const Value part = pending.back();
        pending.pop_back();
        const NarrativeId nested = part.narrative();
        if (!nested) {
            parts.push_back(part);
            continue;
        }
        const std::size_t start = nested.index() == 0 ? 0 : ends_[nested.index() - 1];
        const std::size_t end = std::min<std::size_t>(ends_[nested.index()], start + kMostSteps);
        for (std::size_t i = end; i > start; --i) {
            pending.push_back({bits_[i - 1], kinds_[i - 1]});
        }
    }
    return parts;
}

} // namespace corelane
