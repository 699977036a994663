#pragma once

#include "core/base/id.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace corelane {

/// Mixes integers into a well-spread hash. Not for hostile input that is chosen to collide.
template <class... Integers>
constexpr std::uint64_t hashOf(Integers... values) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 1;
    const auto mix = [&hash](std::uint64_t value) {
        hash = (hash ^ value) * kGoldenRatio;
        hash ^= hash >> 32U;
    };
    (mix(static_cast<std::uint64_t>(values)), ...);
    return hash;
}

/// Gives equal values one id, counting from 0. T needs `==` and a `hash()` member.
template <class IdType, class T>
class InternTable {
public:
    IdType intern(const T& value) {
        if (2 * items_.size() >= slots_.size()) {
            grow();
        }
        IdType& slot = slots_[slotOf(value)];
        if (!slot) {
            slot = items_.add(value);
        }
        return slot;
    }

    /// None when the value was never interned.
    IdType find(const T& value) const { return slots_.empty() ? IdType() : slots_[slotOf(value)]; }

    const T& operator[](IdType id) const { return items_[id]; }
    std::size_t size() const { return items_.size(); }
    IdRange<IdType> ids() const { return items_.ids(); }

private:
    std::size_t slotOf(const T& value) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = value.hash() & mask;
        while (slots_[slot] && !(items_[slots_[slot]] == value)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    void grow() {
        constexpr std::size_t kFewestSlots = 64;
        slots_.assign(std::max(kFewestSlots, 2 * slots_.size()), IdType());
        for (const IdType id : items_.ids()) {
            slots_[slotOf(items_[id])] = id;
        }
    }

    IdVector<IdType, T> items_;
    std::vector<IdType> slots_;
};

} // namespace corelane
