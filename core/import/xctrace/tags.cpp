#include "core/import/xctrace/tags.h"

#include <array>

namespace corelane::xctrace {
namespace {

struct Entry {
    std::string_view name;
    TagInfo info;
};

constexpr TagInfo measuring(ValueKind kind) {
    return {Tag::Other, kind};
}

constexpr std::array kEntries{
    Entry{"sentinel", {Tag::Scalar, ValueKind::Absent}},
    Entry{"duration", measuring(ValueKind::Duration)},
    Entry{"duration-on-core", measuring(ValueKind::Duration)},
    Entry{"duration-waiting", measuring(ValueKind::Duration)},
    Entry{"weight", measuring(ValueKind::Duration)},
    Entry{"cycle-weight", measuring(ValueKind::Cycles)},
    Entry{"pmc-event", measuring(ValueKind::Events)},
    Entry{"address", measuring(ValueKind::Address)},
    Entry{"text-address", measuring(ValueKind::Address)},
    Entry{"register-content", measuring(ValueKind::Address)},
    Entry{"uint64-hex-lowercase", measuring(ValueKind::Address)},
    Entry{"size-in-bytes", measuring(ValueKind::Bytes)},
    // Counter readings are not used, and nearly every one is different.
    Entry{"pmc-events", {Tag::Scalar, ValueKind::Absent}},
    Entry{"string", {Tag::Text}},
    Entry{"raw-string", {Tag::Text}},
    Entry{"path", {Tag::Text}},
    Entry{"signpost-name", {Tag::Text}},
    Entry{"subsystem", {Tag::Text}},
    Entry{"category", {Tag::Text}},
    Entry{"syscall", {Tag::CallName}},
    Entry{"percent", {Tag::Percent}},
    Entry{"narrative-text", {Tag::NarrativeText}},
    Entry{"narrative", {Tag::Narrative}},
    Entry{"formatted-label", {Tag::Narrative}},
    Entry{"os-log-metadata", {Tag::Message}},
    Entry{"process", {Tag::Process}},
    Entry{"thread", {Tag::Thread}},
    Entry{"thread-name", {Tag::ThreadName}},
    Entry{"core", {Tag::Core}},
    Entry{"backtrace", {Tag::Backtrace}},
    Entry{"tagged-backtrace", {Tag::Backtrace}},
    Entry{"text-backtrace", {Tag::Backtrace}},
    Entry{"kperf-bt", {Tag::KperfBacktrace}},
    Entry{"text-addresses", {Tag::AddressList}},
    Entry{"frame", {Tag::Frame}},
    Entry{"binary", {Tag::Binary}},
    Entry{"source", {Tag::Source}},
};

// This runs for every element that is not a reference, so it is an open hash table whose hash reads
// only two characters.
constexpr std::size_t kSlotCount = 256;

constexpr std::size_t homeSlot(std::string_view name) {
    const auto first = static_cast<unsigned char>(name.front());
    const auto last = static_cast<unsigned char>(name.back());
    return (name.size() * 37 + std::size_t{first} * 11 + last) % kSlotCount;
}

constexpr std::array<Entry, kSlotCount> kSlots = [] {
    std::array<Entry, kSlotCount> slots;
    slots.fill({"", {}});
    for (const Entry& entry : kEntries) {
        std::size_t slot = homeSlot(entry.name);
        while (!slots[slot].name.empty()) {
            slot = (slot + 1) % kSlotCount;
        }
        slots[slot] = entry;
    }
    return slots;
}();

} // namespace

TagInfo classifyTag(std::string_view name) {
    std::size_t slot = name.empty() ? 0 : homeSlot(name);
    for (; !kSlots[slot].name.empty(); slot = (slot + 1) % kSlotCount) {
        if (kSlots[slot].name == name) {
            return kSlots[slot].info;
        }
    }
    return {};
}

} // namespace corelane::xctrace
