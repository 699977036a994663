#include "core/export/escape.h"

#include <utility>

namespace corelane {
namespace {

using Replacement = std::pair<std::string_view, std::string_view>;

std::string replaceAll(std::string_view text, std::initializer_list<Replacement> replacements) {
    std::string result(text);
    for (const auto& [from, to] : replacements) {
        for (std::size_t at = result.find(from); at != std::string::npos;
             at = result.find(from, at + to.size())) {
            result.replace(at, from.size(), to);
        }
    }
    return result;
}

} // namespace

std::string jsonString(std::string_view text) {
    return '"' + replaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}}) + '"';
}

std::string xmlText(std::string_view text) {
    // U+FFFE and U+FFFF are valid UTF-8, but not valid XML.
    return replaceAll(text, {{"&", "&amp;"},
                             {"<", "&lt;"},
                             {">", "&gt;"},
                             {"\"", "&quot;"},
                             {"\xEF\xBF\xBE", "\uFFFD"},
                             {"\xEF\xBF\xBF", "\uFFFD"}});
}

std::string csvField(std::string_view text) {
    if (text.find_first_of(",\"") == std::string_view::npos) {
        return std::string(text);
    }
    return '"' + replaceAll(text, {{"\"", "\"\""}}) + '"';
}

} // namespace corelane
