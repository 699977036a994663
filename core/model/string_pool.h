#pragma once

#include "core/model/ids.h"

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

namespace corelane {

/// Holds each distinct string once, in its printable form.
class StringPool {
public:
    StringPool() = default;
    ~StringPool() = default;
    StringPool(StringPool&&) = default;
    StringPool& operator=(StringPool&&) = default;
    StringPool(const StringPool&) = delete; // The index points into the strings.
    StringPool& operator=(const StringPool&) = delete;

    /// None for the empty string.
    StringId intern(std::string_view text);

    /// The empty string for none.
    std::string_view operator[](StringId id) const {
        return id ? std::string_view(strings_[id.index()]) : std::string_view();
    }

private:
    std::deque<std::string> strings_;
    std::unordered_map<std::string_view, StringId> ids_;
};

} // namespace corelane
