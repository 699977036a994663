#pragma once

#include "core/base/column.h"
#include "core/model/value.h"

#include <optional>
#include <unordered_map>

namespace corelane::xctrace {

/// The values that one document has defined. xctrace numbers them from 1 without gaps, so they
/// take nine bytes each; the far-flung ids of an edited file go to a hash table.
class IdTable {
public:
    /// A repeated id replaces the old one.
    void define(std::uint32_t id, Value value) {
        constexpr std::size_t kWidestGap = 64;
        if (id > kinds_.size() + kWidestGap) {
            scattered_[id] = value;
            return;
        }
        while (kinds_.size() <= id) {
            kinds_.append(kUndefined);
            bits_.append(0);
        }
        kinds_[id] = value.kind;
        bits_[id] = value.bits;
    }

    std::optional<Value> find(std::uint32_t id) const {
        if (id < kinds_.size() && kinds_[id] != kUndefined) {
            return Value{bits_[id], kinds_[id]};
        }
        const auto found = scattered_.find(id);
        return found == scattered_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    static constexpr auto kUndefined = static_cast<ValueKind>(0xFF);

    Column<std::uint64_t> bits_;
    Column<ValueKind> kinds_;
    std::unordered_map<std::uint32_t, Value> scattered_;
};

} // namespace corelane::xctrace
