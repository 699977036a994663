#pragma once

#include "core/base/column.h"
#include "core/model/catalog/value.h"

#include <span>
#include <vector>

namespace corelane {

/// Messages and Instruments' explanations, kept as their typed parts so that the threads and cores
/// in them can be read and named. A part may be a narrative with a lower id. Arrays are here too.
class Narratives {
public:
    /// The parts of all narratives, one after another.
    struct Columns {
        /// For each narrative, the place after its last part.
        Column<std::uint64_t> ends;
        Column<std::uint64_t> bits;
        Column<ValueKind> kinds;
    };

    Narratives() = default;
    explicit Narratives(Columns columns) : columns_(std::move(columns)) {}

    const Columns& columns() const { return columns_; }
    std::size_t size() const { return columns_.ends.size(); }

    NarrativeId add(std::span<const Value> parts);

    /// Far above any real narrative. It bounds the cost of reading one for each row.
    static constexpr std::size_t kMaxParts = 256;

    std::vector<Value> partsOf(NarrativeId id, std::size_t limit = kMaxParts) const;
    std::vector<Value> allPartsOf(NarrativeId id) const {
        return partsOf(id, columns_.bits.size());
    }

    /// The parts in order, with nested narratives spliced in. Stops at a limit of steps,
    /// since nesting lets a small file describe a huge one. The narrative itself then
    /// comes last, and stands for the rest.
    std::vector<Value> flattened(NarrativeId id) const;

private:
    Columns columns_;
};

} // namespace corelane
