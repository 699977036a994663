#include "core/base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace corelane {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

std::optional<std::uint64_t> parseInBase(std::string_view text, int base) {
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value, base);
    if (result.ec != std::errc{} || result.ptr != end) {
        return std::nullopt;
    }
    return value;
}

bool isControl(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0);
}

} // namespace

bool containsIgnoringCase(std::string_view text, std::string_view part) {
    const auto lower = [](char c) {
        return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
    };
    const auto same = [&lower](char a, char b) {
        return lower(a) == lower(b);
    };
    return part.empty() ||
           std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

std::vector<std::string_view> splitWords(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty();) {
        const std::size_t end = std::min(text.find_first_of(" \n\t\r"), text.size());
        words.push_back(text.substr(0, end));
        text = trim(text.substr(end));
    }
    return words;
}

std::string_view baseName(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? path : path.substr(slash + 1);
}

std::optional<std::uint64_t> parseUnsigned(std::string_view text) {
    return parseInBase(text, 10);
}

std::optional<std::uint64_t> parseHex(std::string_view text) {
    return parseInBase(text.starts_with("0x") ? text.substr(2) : text, 16);
}

std::optional<double> parseReal(std::string_view text) {
    double value = 0;
    const char* end = text.data() + text.size();
    const auto result = fast_float::from_chars(text.data(), end, value);
    if (result.ec != std::errc{} || result.ptr != end || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::optional<double> parseDecimal(std::string_view text) {
    constexpr double kBeyond64Bits = 0x1p64;
    const bool isPlain = !text.ends_with('.') &&
                         std::ranges::all_of(text, [](char c) { return isDigit(c) || c == '.'; });
    const std::optional<double> value = isPlain ? parseReal(text) : std::nullopt;
    return value <= kBeyond64Bits ? value : std::nullopt;
}

std::size_t widthOf(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, startsCharacter));
}

std::string_view headOf(std::string_view text, std::size_t width) {
    std::size_t end = 0;
    while (end < text.size() && (!startsCharacter(text[end]) || width-- > 0)) {
        ++end;
    }
    return text.substr(0, end);
}

void appendUtf8(std::string& text, char32_t codePoint) {
    const bool isSurrogate = codePoint >= 0xD800 && codePoint < 0xE000;
    utf8::unchecked::append(isSurrogate || codePoint > 0x10FFFF ? kReplacement : codePoint,
                            std::back_inserter(text));
}

bool isPlainAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

std::string printable(std::string_view text) {
    if (isPlainAscii(text)) {
        return std::string(text);
    }
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    std::string result;
    for (auto next = valid.cbegin(); next != valid.cend();) {
        const bool space = isSpace(*next);
        const char32_t c = utf8::unchecked::next(next);
        appendUtf8(result, space ? U' ' : (isControl(c) ? kReplacement : c));
    }
    return result;
}

std::string printableLines(std::string_view text) {
    std::string result;
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        result += printable(text.substr(0, end)) + '\n';
        text.remove_prefix(end + 1);
    }
    return result + printable(text);
}

std::string quoteExcerpt(std::string_view text) {
    constexpr std::size_t kLongest = 80;
    text = trim(text);
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    return "\"" + printable(line.substr(0, kLongest)) + (line.size() > kLongest ? "…\"" : "\"");
}

std::string formatCount(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, ",");
    }
    return digits;
}

std::string countOf(std::uint64_t count, std::string_view singular, std::string_view plural) {
    if (count != 1 && !plural.empty()) {
        return fmt::format("{} {}", formatCount(count), plural);
    }
    return fmt::format("{} {}{}", formatCount(count), singular, count == 1 ? "" : "s");
}

std::string formatPercent(double share) {
    const double percent = 100 * share;
    if (percent > 0 && percent < 0.5) {
        return "<1 %";
    }
    if (percent >= 99.5 && percent < 100) {
        return ">99 %";
    }
    return fmt::format("{:.0f} %", percent);
}

std::string formatSize(std::uint64_t bytes) {
    constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    constexpr double kStep = 1024;
    auto size = static_cast<double>(bytes);
    if (size < kStep) {
        return fmt::format("{} B", bytes);
    }
    const std::size_t unit = (static_cast<std::size_t>(std::bit_width(bytes)) - 1) / 10 - 1;
    size /= std::pow(kStep, unit + 1);
    return fmt::format("{:.{}f} {}", size, size < 10 ? 2 : (size < 100 ? 1 : 0), kUnits[unit]);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::string formatHex(std::uint64_t value) {
    return fmt::format("{:#x}", value);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string joinWithDots(std::vector<std::string> parts) {
    std::erase(parts, "");
    return join(parts, " · ");
}

} // namespace corelane
