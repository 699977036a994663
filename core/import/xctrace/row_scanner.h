#pragma once

#include "core/import/xctrace/elements.h"

#include <array>
#include <optional>

namespace corelane::xctrace {

/// The extent of a row whose cells were added to an ElementList.
struct ParsedRow {
    std::size_t length = 0;
    std::size_t cellCount = 0;
};

/// Parses rows that are spelt as xctrace spells them, several times faster than a general parser.
/// It gives up on anything else, and `parseRow` takes over.
class RowScanner {
public:
    explicit RowScanner(ElementList& list) : list_(list) {}

    /// `row` points into the text of a Piece: the zeros after that stop every search.
    /// On failure the list may hold some of the row's elements.
    std::optional<ParsedRow> scan(const char* row);

private:
    struct OpenElement {
        std::string_view name;
        std::uint32_t id = kNoId;
        std::size_t childCount = 0;
        Details details;
    };

    // Each step takes the place to read from, and returns the place after it, or null to give up.
    const char* scanElement(const char* at);
    const char* scanNumberElement(const char* at, std::string_view name, std::uint32_t id);
    const char* scanAttributes(const char* at, Details& details);
    const char* scanContent(const char* at);
    const char* scanEndTag(const char* at);
    template <char kEnd>
    const char* scanText(const char* at, std::string_view& text);

    ElementList& list_;
    std::array<OpenElement, kMaxNesting + 1> open_; ///< The row itself is first.
    std::size_t depth_ = 0;
};

} // namespace corelane::xctrace
