#pragma once

#include "core/base/intern_table.h"
#include "core/model/ids.h"

#include <functional>
#include <string_view>
#include <vector>

namespace corelane {

/// Holds each distinct string once, in its printable form.
class StringPool {
public:
    StringPool() = default;
    /// The strings get the ids from 0 on, even those that are empty or equal, and keep their lines.
    explicit StringPool(const std::vector<std::string_view>& strings);
    ~StringPool() = default;
    StringPool(StringPool&&) = default;
    StringPool& operator=(StringPool&&) = default;
    StringPool(const StringPool&) = delete; // The table points into the blocks.
    StringPool& operator=(const StringPool&) = delete;

    /// None for the empty string.
    StringId intern(std::string_view text);

    /// The same, but the text's line breaks can be had again from `linesOf`.
    StringId internLines(std::string_view text);

    /// Always one line. The empty string for none.
    std::string_view operator[](StringId id) const {
        return id ? std::string_view(strings_[id].oneLine, strings_[id].text.size())
                  : std::string_view();
    }

    std::string_view linesOf(StringId id) const {
        return id ? strings_[id].text : std::string_view();
    }

    std::size_t size() const { return strings_.size(); }

private:
    struct Entry {
        std::string_view text;
        /// The same text with spaces for its line feeds.
        const char* oneLine = nullptr;

        bool operator==(const Entry& other) const { return text == other.text; }
        std::uint64_t hash() const { return std::hash<std::string_view>()(text); }
    };

    StringId internPrintable(std::string_view text);
    Entry entryFor(std::string_view text);
    /// Returns a copy that lasts as long as the pool.
    std::string_view keep(std::string_view text);

    std::vector<std::vector<char>> blocks_;
    InternTable<StringId, Entry> strings_;
};

} // namespace corelane
