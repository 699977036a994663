#pragma once

#include "core/import/instruments/table.h"

namespace corelane::instruments {

/// Where a reader sends the rows of one table. It counts them, keeps them as they are, and has the
/// table's decoder, if there is one, take them into the model.
class TableSink {
public:
    struct Options {
        bool keepsRows = true;
        bool decodes = true;
    };

    TableSink(Schema schema, Options options, Catalog& catalog, Facts& facts);

    /// The columns that the model depends on, whether or not the rows are kept.
    const std::set<ColumnId>& modelColumns() const { return modelColumns_; }
    /// The other cells of a row may be left absent.
    bool needs(ColumnId column) const { return rows_ || modelColumns_.contains(column); }

    void addRow(std::span<const Value> cells);

    /// Counts a row that could not be read at all.
    void addBrokenRow();

    /// Whether there were rows, and the decoder could use none.
    bool decodedNothing() const {
        return decoder_ && facts_.rows > 0 && facts_.rows == broken_ + incomplete_;
    }

    /// Call it once, after the last row.
    void finish();

private:
    void makeDecoder(const Schema& schema);
    void decode(std::span<const Value> cells);
    void coverRow(Row row);

    Catalog& catalog_;
    Facts& facts_;
    std::size_t columnCount_;
    std::unique_ptr<TableDecoder> decoder_;
    std::optional<DataTable> rows_;
    std::set<ColumnId> modelColumns_;
    /// Those that the decoder reads and whose types are unknown.
    std::vector<ColumnId> unknownColumns_;
    /// Whether the rows' times count towards the length of the recording, though nothing decodes
    /// them.
    bool coversRows_ = false;
    std::uint64_t broken_ = 0;
    std::uint64_t incomplete_ = 0;
    std::uint64_t untimed_ = 0;
};

} // namespace corelane::instruments
