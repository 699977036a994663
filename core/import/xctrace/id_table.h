#pragma once

#include "core/base/column.h"
#include "core/model/catalog/value.h"

#include <unordered_map>

namespace corelane::xctrace {

/// The values that one document has defined. xctrace numbers them from 1 without gaps, so most
/// take one word each; the far-flung ids of an edited file go to a hash table.
class IdTable {
public:
    /// A repeated id replaces the old one.
    void define(std::uint32_t id, Value value) {
        if (id == words_.size() && fitsInWord(value)) [[likely]] {
            words_.append(value.bits << kKindBits | indexOf(value.kind));
        } else {
            defineUnusual(id, value);
        }
    }

    /// Absent, and counted, for an id that was never defined.
    Value find(std::uint32_t id) {
        const std::uint64_t word = id < words_.size() ? words_[id] : kUndefined;
        if ((word & kKindMask) < kWide) [[likely]] {
            return {word >> kKindBits, static_cast<ValueKind>(word & kKindMask)};
        }
        return findUnusual(id, word);
    }

    /// None unless the id stands for a frame.
    FrameId frameOf(std::uint32_t id) const {
        const std::uint64_t word = id < words_.size() ? words_[id] : kUndefined;
        return (word & kKindMask) == indexOf(ValueKind::Frame) ? FrameId(word >> kKindBits)
                                                               : FrameId();
    }

    /// Starts to fetch from memory what `find` will need.
    void prefetch(std::uint32_t id) const {
        if (id < words_.size()) {
            corelane::prefetch(&words_[id]);
        }
    }

    std::uint64_t misses() const { return misses_; }

    /// Forgets the values, but not the misses.
    void clear();

private:
    // A word has the kind in its low bits, or one of the two marks below.
    static constexpr unsigned kKindBits = 5;
    static constexpr std::uint64_t kKindMask = (1U << kKindBits) - 1;
    static constexpr std::uint64_t kUndefined = kKindMask;
    /// The rest of the word is a place in `wide_`.
    static constexpr std::uint64_t kWide = kKindMask - 1;
    static_assert(kValueKindCount <= kWide);

    static bool fitsInWord(Value value) { return value.bits >> (64 - kKindBits) == 0; }

    void defineUnusual(std::uint32_t id, Value value);
    Value findUnusual(std::uint32_t id, std::uint64_t word);

    Column<std::uint64_t> words_;
    Column<Value> wide_;
    std::unordered_map<std::uint32_t, Value> scattered_;
    std::uint64_t misses_ = 0;
};

} // namespace corelane::xctrace
