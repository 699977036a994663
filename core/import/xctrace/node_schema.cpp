#include "core/import/xctrace/node_schema.h"

#include "core/base/text.h"
#include "core/import/instruments/table_registry.h"

#include <pugixml.hpp>

namespace corelane::xctrace {
namespace {

std::optional<std::size_t> stepNumber(std::string_view xpath, std::string_view step) {
    constexpr std::size_t kLargest = 1'000'000;
    const std::size_t start = xpath.find(step);
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view rest = xpath.substr(start + step.size());
    const std::optional<std::uint64_t> number = parseUnsigned(rest.substr(0, rest.find(']')));
    return number && *number >= 1 && *number <= kLargest ? number : std::nullopt;
}

bool fits(const std::vector<std::string>& cellTags, const Schema& schema) {
    const auto fitsColumn = [](const std::string& tag, const ColumnSpec& column) {
        const bool bothStacks = tag.ends_with("backtrace") && column.type.ends_with("backtrace");
        return tag == column.type || tag == "sentinel" || column.type == "any" || bothStacks;
    };
    return std::ranges::equal(cellTags, schema.columns, fitsColumn);
}

} // namespace

NodePlace placeOfNode(std::string_view startTag) {
    return {static_cast<int>(stepNumber(startTag, "/run[").value_or(1)),
            stepNumber(startTag, "/table["), stepNumber(startTag, "/track["),
            stepNumber(startTag, "/detail[")};
}

std::optional<Schema> parseSchema(std::string_view xml) {
    pugi::xml_document document;
    if (!document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8)) {
        return std::nullopt;
    }
    const pugi::xml_node element = document.document_element();
    Schema schema{printable(element.attribute("name").value()), {}};
    for (const pugi::xml_node column : element.children("col")) {
        schema.columns.push_back({printable(trim(column.child_value("mnemonic"))),
                                  printable(trim(column.child_value("engineering-type")))});
    }
    return schema.name.empty() ? std::nullopt : std::optional(schema);
}

std::optional<Schema> identifySchema(const std::vector<std::string>& cellTags,
                                     const std::optional<Schema>& first,
                                     std::string_view listedName) {
    const auto matches = [&](const Schema& schema) {
        return (listedName.empty() || schema.name == listedName) && fits(cellTags, schema);
    };
    if (first && matches(*first)) {
        return first;
    }
    std::vector<Schema> candidates = instruments::usualSchemas();
    std::erase_if(candidates, std::not_fn(matches));
    return candidates.size() == 1 ? std::optional(candidates.front()) : std::nullopt;
}

Schema schemaFromTags(std::string name, const std::vector<std::string>& cellTags) {
    Schema schema{std::move(name), {}};
    for (const std::string& tag : cellTags) {
        // An absent cell does not tell its column's type.
        const std::string type = tag == "sentinel" ? "column" : printable(tag);
        schema.columns.push_back({type, type});
    }
    return schema;
}

} // namespace corelane::xctrace
