#pragma once

#include "core/base/id.h"

#include <algorithm>
#include <bit>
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
    InternTable() = default;
    /// Takes values that have their ids already. They are indexed only by the next `intern`.
    explicit InternTable(IdVector<IdType, T> items) : items_(std::move(items)) {}

    IdType intern(const T& value) {
        return intern(value, [&value]() -> const T& { return value; });
    }

    /// For a value that points at passing memory: `lasting` returns an equal one that does not.
    template <class Lasting>
    IdType intern(const T& value, Lasting lasting) {
        if (2 * items_.size() >= slots_.size()) {
            grow();
        }
        IdType& slot = slots_[slotOf(value)];
        if (!slot) {
            slot = items_.add(lasting());
        }
        return slot;
    }

    /// None when the value was never interned.
    IdType find(const T& value) const {
        if (!slots_.empty()) {
            return slots_[slotOf(value)];
        }
        const auto found = std::find(items_.begin(), items_.end(), value);
        return found == items_.end() ? IdType() : IdType(found - items_.begin());
    }

    const IdVector<IdType, T>& items() const { return items_; }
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
        slots_.assign(std::max(kFewestSlots, std::bit_ceil(2 * items_.size() + 1)), IdType());
        for (const IdType id : items_.ids()) {
            slots_[slotOf(items_[id])] = id;
        }
    }

    IdVector<IdType, T> items_;
    std::vector<IdType> slots_;
};

} // namespace corelane
