#include "core/import/xctrace/id_table.h"

namespace corelane::xctrace {

void IdTable::defineUnusual(std::uint32_t id, Value value) {
    constexpr std::size_t kWidestGap = 64;
    if (id > words_.size() + kWidestGap) {
        scattered_[id] = value;
        return;
    }
    while (words_.size() <= id) {
        words_.append(kUndefined);
    }
    if (fitsInWord(value)) {
        words_[id] = value.bits << kKindBits | indexOf(value.kind);
    } else {
        words_[id] = wide_.size() << kKindBits | kWide;
        wide_.append(value);
    }
}

Value IdTable::findUnusual(std::uint32_t id, std::uint64_t word) {
    if (word != kUndefined) {
        return wide_[word >> kKindBits];
    }
    const auto found = scattered_.find(id);
    misses_ += found == scattered_.end() ? 1 : 0;
    return found == scattered_.end() ? Value() : found->second;
}

void IdTable::clear() {
    words_ = {};
    wide_ = {};
    scattered_.clear();
}

} // namespace corelane::xctrace
