#pragma once

#include "core/model/catalog/value.h"

#include <string_view>

namespace corelane::xctrace {

/// How an element becomes a value.
enum class Tag : std::uint8_t {
    // These five need nothing but the element itself.
    Row,
    BrokenRow,
    Markup, ///< Whatever stands between two rows: nodes, schemas, a table of contents.
    Reference,
    Scalar,
    // The rest are built from their text, attributes and children.
    Other,
    Text,
    CallName,
    Percent,
    NarrativeText,
    Narrative,
    Message,
    Process,
    Thread,
    ThreadName,
    Core,
    Backtrace,
    KperfBacktrace,
    AddressList,
    Frame,
    Binary,
    Source
};

struct TagInfo {
    Tag tag = Tag::Other;
    /// For Other: what a whole number in it measures.
    ValueKind numberKind = ValueKind::Number;
};

/// Names that are not listed are Other: a number if they hold one, else text.
TagInfo classifyTag(std::string_view name);

} // namespace corelane::xctrace
