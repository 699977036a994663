#include "core/import/text/scan.h"

#include <algorithm>

namespace corelane::text {

std::size_t indentOf(std::string_view line) {
    return std::min(line.find_first_not_of(" \t"), line.size());
}

std::string_view commonPrefix(std::string_view a, std::string_view b) {
    return {a.begin(), std::ranges::mismatch(a, b).in1};
}

bool skipPrefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

bool skipSuffix(std::string_view& text, std::string_view suffix) {
    const bool found = text.ends_with(suffix);
    text.remove_suffix(found ? suffix.size() : 0);
    return found;
}

std::string_view takeWord(std::string_view& text) {
    text = trim(text);
    const std::string_view word(text.begin(), std::ranges::find_if(text, isSpace));
    text = trim(text.substr(word.size()));
    return word;
}

std::string_view takeLastWord(std::string_view& text) {
    text = trim(text);
    const std::string_view word(std::find_if(text.rbegin(), text.rend(), isSpace).base(),
                                text.end());
    text = trim(text.substr(0, text.size() - word.size()));
    return word;
}

std::optional<std::string_view> takeLastBrackets(std::string_view& text) {
    if (!text.ends_with(')')) {
        return std::nullopt;
    }
    int depth = 0;
    for (std::size_t i = text.size(); i-- > 0;) {
        if (text[i] == ')') {
            ++depth;
        } else if (text[i] == '(' && --depth == 0) {
            const std::string_view inside = text.substr(i + 1, text.size() - i - 2);
            text = trim(text.substr(0, i));
            return inside;
        }
    }
    return std::nullopt;
}

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
    const std::size_t start = text.find(open);
    if (start == kNowhere) {
        return {};
    }
    text.remove_prefix(start + open.size());
    return text.substr(0, text.find(close));
}

std::optional<std::string_view> valueOf(std::string_view line, std::string_view label) {
    return skipPrefix(line, label) ? std::optional(trim(line)) : std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != kNowhere; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<std::int64_t> parseSigned(std::string_view text) {
    const bool negative = skipPrefix(text, "-");
    const std::optional<std::uint64_t> size = parseUnsigned(text);
    if (!size || *size >> 63U != 0) {
        return std::nullopt;
    }
    return negative ? -static_cast<std::int64_t>(*size) : static_cast<std::int64_t>(*size);
}

std::string withDecimalPoint(std::string_view number) {
    std::string text(number);
    std::ranges::replace(text, ',', '.');
    return text;
}

std::optional<std::uint64_t> parseAddress(std::string_view text) {
    return text.starts_with("0x") ? parseHex(text) : std::nullopt;
}

std::string_view withoutOffset(std::string_view symbol) {
    const std::size_t plus = symbol.rfind('+');
    if (plus == kNowhere) {
        return symbol;
    }
    const std::string_view offset = trim(symbol.substr(plus + 1));
    return parseAddress(offset) || parseUnsigned(offset) ? trim(symbol.substr(0, plus)) : symbol;
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, [](char c) {
        return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    });
}

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

} // namespace corelane::text
