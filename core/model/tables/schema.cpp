#include "core/model/tables/schema.h"

#include "core/base/text.h"

#include <algorithm>

namespace corelane {

Schema Schema::parse(std::string_view name, std::string_view columns) {
    Schema schema{std::string(name), {}};
    for (const std::string_view word : splitWords(columns)) {
        const std::size_t colon = word.find(':');
        const std::string_view type = colon == kNotFound ? word : word.substr(colon + 1);
        schema.columns.push_back({std::string(word.substr(0, colon)), std::string(type)});
    }
    return schema;
}

ColumnId Schema::find(std::string_view mnemonic) const {
    const auto found = std::ranges::find(columns, mnemonic, &ColumnSpec::mnemonic);
    return found == columns.end() ? ColumnId()
                                  : ColumnId(static_cast<std::size_t>(found - columns.begin()));
}

std::string sqlNameOf(std::string_view name) {
    std::string result(name.empty() ? "_" : name);
    for (char& c : result) {
        const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        c = isLetter || isDigit(c) || static_cast<unsigned char>(c) >= 0x80 ? c : '_';
    }
    return result;
}

} // namespace corelane
