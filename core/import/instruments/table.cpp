#include "core/import/instruments/table.h"

namespace corelane::instruments {

ColumnId Schema::find(std::string_view mnemonic) const {
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (columns[i].mnemonic == mnemonic) {
            return *lookedUp.emplace(i).first;
        }
    }
    return {};
}

ColumnId Schema::require(std::string_view mnemonic) const {
    const ColumnId column = find(mnemonic);
    if (!column) {
        throw MissingColumn(std::string(mnemonic));
    }
    return column;
}

} // namespace corelane::instruments
