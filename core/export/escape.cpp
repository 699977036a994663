#include "core/export/escape.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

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

/// Some spreadsheets trim a cell before they look at its first character.
std::string withoutFormula(std::string_view text) {
    const bool isFormula = trim(text).find_first_of("=+-@") == 0;
    return (isFormula ? "'" : "") + std::string(text);
}

std::string quotedIfHolding(const std::string& text, std::string_view special) {
    if (text.find_first_of(special) == std::string::npos) {
        return text;
    }
    return '"' + replaceAll(text, {{"\"", "\"\""}}) + '"';
}

} // namespace

std::string jsonString(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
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
    return quotedIfHolding(withoutFormula(text), ",\"");
}

std::string tabbedField(std::string_view text) {
    const bool isNumber = text.find_first_not_of("0123456789.,", 1) == std::string_view::npos;
    const bool isNegative = text.starts_with('-') && isNumber;
    return isNegative ? std::string(text) : quotedIfHolding(withoutFormula(text), "\"");
}

} // namespace corelane
