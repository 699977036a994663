#pragma once

#include "core/import/instruments/table.h"

namespace corelane::instruments {

/// Where a reader sends the rows of one table: counts them, and decodes those that Corelane uses.
class TableSink {
public:
    explicit TableSink(const DecoderContext& context);

    void addRow(std::span<const Value> cells);

    /// Counts a row that could not be read at all.
    void addBrokenRow();

    std::uint64_t usableRows() const {
        return facts_.used ? facts_.rows - broken_ - incomplete_ : 0;
    }

    /// Call it once, after the last row.
    void finish();

private:
    Facts& facts_;
    std::size_t columnCount_;
    std::unique_ptr<TableDecoder> decoder_;
    std::uint64_t broken_ = 0;
    std::uint64_t incomplete_ = 0;
};

} // namespace corelane::instruments
