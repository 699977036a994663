#pragma once

#include "core/base/progress.h"
#include "core/model/tables/table_view.h"

#include <functional>

namespace corelane {

/// A table that can be asked for by name. It is made only then.
struct NamedTable {
    std::string name;
    /// No other table of the set has it, in any case of letters.
    std::string sqlName;
    bool isOfModel = false;
    std::function<std::shared_ptr<const TableView>(const Progress&)> make;
};

using TableSet = std::vector<NamedTable>;

/// By its name, or else by its name in SQL. Null for none.
inline const NamedTable* findTable(const TableSet& tables, std::string_view name) {
    auto found = std::ranges::find(tables, name, &NamedTable::name);
    found = found == tables.end() ? std::ranges::find(tables, name, &NamedTable::sqlName) : found;
    return found == tables.end() ? nullptr : &*found;
}

} // namespace corelane
