#pragma once

#include "core/model/tables/data_table.h"
#include "core/store/blocks.h"
#include "core/store/numbers.h"

/// One codec for every table: a heading, and then blocks of rows.
namespace corelane::store {

struct TableHeading {
    Schema schema;
    std::uint64_t rows = 0;
    /// For each column, whether it holds differences from the row before.
    std::vector<std::uint8_t> isDelta;

    static TableHeading of(const DataTable& table);
    /// Throws DamagedData.
    static TableHeading decode(std::string_view block);
    std::string encode() const;

    std::size_t rowsInBlock() const;
    std::uint64_t blockCount() const;
};

/// The cell as an anonymised file has it: absent where its column or its kind is left out.
class CellFilter {
public:
    CellFilter(const DataTable& table, bool anonymises);

    Value at(std::size_t row, ColumnId column) const;

private:
    const DataTable* table_;
    bool anonymises_;
    IdVector<ColumnId, char> isLeftOut_;
};

/// Whether its type is unknown, so that nothing says what it may give away.
constexpr bool isOfUnknownType(Value value) {
    return value.kind == ValueKind::Raw || value.kind == ValueKind::Labelled;
}

std::string encodeTableBlock(const TableHeading& heading, const CellFilter& cells,
                             std::size_t block, Effort effort);

/// Appends the block's rows. Throws DamagedData.
void decodeTableBlock(const TableHeading& heading, std::string_view block, const IdCounts& counts,
                      DataTable& table);

} // namespace corelane::store
