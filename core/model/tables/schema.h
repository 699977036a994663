#pragma once

#include "core/model/tables/cell_types.h"

#include <string>
#include <vector>

namespace corelane {

/// Far above any real table. It is also what SQLite's limit leaves room for.
inline constexpr std::size_t kMaxTableColumns = 1000;

struct ColumnSpec {
    std::string mnemonic;
    /// The tag of a known type, or else the name that the recording gives the type.
    std::string type;

    const CellType& cellType() const { return cellTypeOfTag(type); }
    bool operator==(const ColumnSpec&) const = default;
};

struct Schema {
    std::string name;
    std::vector<ColumnSpec> columns;

    /// `columns` has "mnemonic:type" for each, or one word for both.
    static Schema parse(std::string_view name, std::string_view columns);

    ColumnId find(std::string_view mnemonic) const;
    const ColumnSpec& operator[](ColumnId column) const { return columns[column.index()]; }
    IdRange<ColumnId> ids() const { return IdRange<ColumnId>(columns.size()); }
    bool operator==(const Schema&) const = default;
};

/// The name with "_" for each ASCII character that is no letter or digit.
std::string sqlNameOf(std::string_view name);

} // namespace corelane
