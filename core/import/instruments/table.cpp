#include "core/import/instruments/table.h"

namespace corelane::instruments {

ColumnId ColumnFinder::find(std::string_view mnemonic) {
    const ColumnId column = schema_.find(mnemonic);
    return column ? *found_.insert(column).first : column;
}

ColumnId ColumnFinder::require(std::string_view mnemonic) {
    const ColumnId column = find(mnemonic);
    if (!column) {
        throw MissingColumn(std::string(mnemonic));
    }
    return column;
}

} // namespace corelane::instruments
