#pragma once

#include "core/base/progress.h"
#include "core/model/catalog/value.h"
#include "core/query/cell.h"

/// The one engine that filters and sorts rows, whatever they are rows of.
namespace corelane {

struct GridColumn {
    enum class Search : std::uint8_t {
        /// A word of a filter may be any part of a cell, as it is shown.
        Text,
        /// A word such as 0x1f must be the cell's whole number.
        Hex,
        None
    };

    /// In JSON. Scripts rely on it.
    std::string key;
    /// Empty for a column that only JSON has.
    std::string title;
    Search search = Search::Text;
};

/// Rows of cells, as people see them.
class Grid {
public:
    virtual ~Grid() = default;

    virtual const std::vector<GridColumn>& columns() const = 0;
    virtual std::size_t size() const = 0;
    virtual Cell cellAt(std::size_t row, std::size_t column) const = 0;
    /// Stands for the cell, and costs far less. Equal keys of a column have equal cells, and
    /// numbers of one kind have the order of their cells. Other keys are small ids.
    virtual Value keyAt(std::size_t row, std::size_t column) const = 0;

    std::vector<Cell> cellsOf(std::size_t row) const;
};

/// Some rows of a grid, in some order. A plain range takes no memory.
class RowList {
public:
    RowList() = default;
    RowList(std::size_t first, std::size_t end) : first_(first), size_(end - first) {}
    explicit RowList(std::vector<std::uint32_t> rows)
        : size_(rows.size()), rows_(std::move(rows)) {}

    std::size_t size() const { return size_; }
    std::size_t operator[](std::size_t i) const { return rows_.empty() ? first_ + i : rows_[i]; }

    /// None when the list lacks the row.
    std::optional<std::size_t> placeOf(std::size_t row) const;

    /// The rows for which `keeps` is true. Throws Cancelled.
    template <class Keeps>
    RowList where(Keeps keeps, const Progress& progress) const {
        constexpr std::size_t kRowsBetweenChecks = 4096;
        std::vector<std::uint32_t> kept;
        for (std::size_t i = 0; i < size_; ++i) {
            if (i % kRowsBetweenChecks == 0) {
                progress.throwIfCancelled();
            }
            if (const std::size_t row = (*this)[i]; keeps(row)) {
                kept.push_back(static_cast<std::uint32_t>(row));
            }
        }
        return RowList(std::move(kept));
    }

private:
    std::size_t first_ = 0;
    std::size_t size_ = 0;
    std::vector<std::uint32_t> rows_;
};

struct RowOrder {
    std::size_t column = 0;
    bool rising = false;
};

/// The rows in which each word of `filter` occurs in some column that has a title.
RowList filteredRows(const Grid& grid, RowList rows, std::string_view filter,
                     const Progress& progress);

/// Equal rows keep their order. Without a column to go by, all do.
RowList sortedRows(const Grid& grid, RowList rows, std::optional<RowOrder> order,
                   const Progress& progress);

} // namespace corelane
