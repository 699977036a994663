#include "core/import/xctrace/row_parser.h"

#include "core/base/text.h"
#include "core/import/xctrace/track_details.h"

#include <pugixml.hpp>

namespace corelane::xctrace {
namespace {

bool load(pugi::xml_document& document, std::string_view row) {
    // White space is kept as it is: the pieces of a narrative begin and end with spaces.
    constexpr unsigned kOptions =
        pugi::parse_escapes | pugi::parse_cdata | pugi::parse_ws_pcdata_single;
    return document.load_buffer(row.data(), row.size(), kOptions, pugi::encoding_utf8);
}

std::optional<std::uint32_t> idIn(pugi::xml_attribute attribute) {
    const std::optional<std::uint64_t> id = parseUnsigned(trim(attribute.value()));
    return id && *id < kNoId ? std::optional(static_cast<std::uint32_t>(*id)) : std::nullopt;
}

Details detailsOf(pugi::xml_node element, bool isLeaf, ElementList& list) {
    Details details;
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (std::string_view* const slot = details.slotFor(attribute.name())) {
            *slot = list.keep(attribute.value());
        }
    }
    if (isLeaf) {
        std::string text;
        for (const pugi::xml_node part : element.children()) {
            text += part.value();
        }
        details.text = list.keep(std::move(text));
    }
    return details;
}

std::optional<std::size_t> addChildren(pugi::xml_node parent, std::size_t depth, ElementList& list);

bool addElement(pugi::xml_node element, std::size_t depth, ElementList& list) {
    if (depth > kMaxNesting) {
        return false;
    }
    if (const pugi::xml_attribute reference = element.attribute("ref")) {
        const std::optional<std::uint32_t> id = idIn(reference);
        list.addReference(id.value_or(kNoId));
        return id.has_value();
    }
    const pugi::xml_attribute definition = element.attribute("id");
    const std::optional<std::uint32_t> id = definition.empty() ? kNoId : idIn(definition);
    const std::optional<std::size_t> childCount = addChildren(element, depth, list);
    if (!id || !childCount) {
        return false;
    }
    list.addElement(cellTypeOfTag(element.name()).encoding, *id,
                    detailsOf(element, *childCount == 0, list), *childCount);
    return true;
}

std::optional<std::size_t> addChildren(pugi::xml_node parent, std::size_t depth,
                                       ElementList& list) {
    std::size_t count = 0;
    for (const pugi::xml_node child : parent.children()) {
        if (child.type() != pugi::node_element) {
            continue;
        }
        if (++count > kMaxChildren || !addElement(child, depth + 1, list)) {
            return std::nullopt;
        }
    }
    return count;
}

Details textDetails(std::string_view text) {
    Details details;
    details.text = text;
    return details;
}

/// VM Tracker writes the attribute `resident-%`, which is not XML.
constexpr std::string_view kIllegalEnding = "-%";
constexpr std::string_view kLegalEnding = "-.";

std::string withLegalNames(std::string_view row) {
    std::string legal(row);
    const std::string ending = std::string(kIllegalEnding) + "=\"";
    for (std::size_t at = legal.find(ending); at != kNotFound; at = legal.find(ending, at + 1)) {
        legal.replace(at, kIllegalEnding.size(), kLegalEnding);
    }
    return legal;
}

std::string withOriginalName(std::string name) {
    return name.ends_with(kLegalEnding)
               ? name.replace(name.size() - kLegalEnding.size(), kNotFound, kIllegalEnding)
               : name;
}

} // namespace

std::optional<std::size_t> parseRow(std::string_view row, ElementList& list) {
    pugi::xml_document document;
    return load(document, row) ? addChildren(document.document_element(), 0, list) : std::nullopt;
}

std::optional<std::size_t> parseDetailRow(std::string_view row, ElementList& list) {
    pugi::xml_document document;
    if (!load(document, withLegalNames(row))) {
        return std::nullopt;
    }
    const auto addName = [&list](std::string_view name) {
        list.addElement(Encoding::String, kNoId, textDetails(list.keep(std::string(name))), 0);
    };
    std::size_t count = 0;
    for (const pugi::xml_attribute attribute : document.document_element().attributes()) {
        const std::string name = withOriginalName(attribute.name());
        addName(name);
        const std::string_view text = list.keep(attribute.value());
        if (const std::optional<Value> number = numberInDetail(name, text)) {
            list.addScalar(*number, kNoId);
        } else {
            list.addElement(Encoding::String, kNoId, textDetails(text), 0);
        }
        count += 2;
    }
    for (const pugi::xml_node child : document.document_element().children()) {
        if (child.type() == pugi::node_element) {
            addName(child.name());
            if (!addElement(child, 1, list)) {
                return std::nullopt;
            }
            count += 2;
        }
    }
    return count <= 2 * kMaxTableColumns ? std::optional(count) : std::nullopt;
}

std::vector<std::string> cellTagsOf(std::string_view row) {
    std::vector<std::string> tags;
    pugi::xml_document document;
    if (load(document, row)) {
        for (const pugi::xml_node cell : document.document_element().children()) {
            if (cell.type() == pugi::node_element) {
                tags.emplace_back(cell.name());
            }
        }
    }
    return tags;
}

} // namespace corelane::xctrace
