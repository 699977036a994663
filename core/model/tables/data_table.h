#pragma once

#include "core/model/tables/table_view.h"

#include <functional>

namespace corelane {

/// Rows in the order in which they were recorded. Each block of rows keeps a column as its
/// differences from the lowest value, in as few bytes as they need, so a cell takes about two.
class DataTable final : public TableView {
public:
    explicit DataTable(Schema schema);

    using TableView::localText;
    using TableView::setRoles;

    /// One cell for each column.
    void append(std::span<const Value> row);
    // These two are not for a table with text or roles of its own.

    /// Adds the rows of another table, and those of its columns that this one lacks.
    void absorb(const DataTable& other);
    /// Calls `edit` with each row, which it may change, and keeps those for which it gives true.
    void rewrite(const std::function<bool(std::span<Value>)>& edit);

    std::size_t size() const override { return size_; }
    Value at(std::size_t row, ColumnId column) const override;
    ValueKinds kindsIn(ColumnId column) const override;
    std::vector<RowRange> rowsNear(const RowBounds& bounds) const override;
    bool holds(ValueKind kind) const;

    /// Makes the two below work. Call it after the last change.
    void indexByProcess(const Catalog& catalog);
    /// Those that have a time, by their starts.
    std::span<const std::uint32_t> rowsOf(ProcessId process) const;
    /// From the first start to the last end.
    TimeRange extent() const { return extent_; }

private:
    static constexpr std::size_t kBlockRows = 512;

    /// One column of one block.
    struct Segment {
        std::uint64_t lowest = 0;
        std::uint64_t highest = 0;
        /// In `bytes_`: the differences, and then a kind for each cell if those are mixed.
        std::size_t offset = 0;
        std::uint8_t width = 0;
        ValueKind kind = ValueKind::Absent;
        bool isMixed = false;
    };

    std::size_t columnCount() const { return schema().columns.size(); }
    const Segment& segmentAt(std::size_t block, ColumnId column) const {
        return segments_[block * columnCount() + column.index()];
    }
    void packBlock();
    Segment packColumn(std::size_t column);
    bool mayHaveRowsWithin(std::size_t block, const RowBounds& bounds) const;

    std::size_t size_ = 0;
    std::vector<Segment> segments_;
    Column<std::uint8_t> bytes_;
    /// The rows after the last whole block, one after another.
    std::vector<Value> tail_;
    /// Of the blocks alone.
    std::vector<ValueKinds> kinds_;
    IdVector<ProcessId, std::vector<std::uint32_t>> rowsOfProcess_;
    TimeRange extent_;
};

/// By name.
using DataTables = std::map<std::string, DataTable, std::less<>>;

/// Adds the table, or its rows to the one that has its name.
void addTable(DataTables& tables, DataTable table);

} // namespace corelane
