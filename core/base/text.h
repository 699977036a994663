#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corelane {

inline constexpr std::size_t kNotFound = std::string_view::npos;

constexpr bool isSpace(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// In UTF-8.
constexpr bool startsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80;
}

constexpr bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Ignores the case of ASCII letters only.
bool containsIgnoringCase(std::string_view text, std::string_view part);

constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isSpace(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// The pieces between runs of white space.
std::vector<std::string_view> splitWords(std::string_view text);

/// What follows the last slash.
std::string_view baseName(std::string_view path);

/// These take the whole text or nothing, whatever the locale. Hex may start with "0x".
std::optional<std::uint64_t> parseUnsigned(std::string_view text);
std::optional<std::uint64_t> parseHex(std::string_view text);
/// Digits and at most one point, up to 2⁶⁴.
std::optional<double> parseDecimal(std::string_view text);
/// Any finite number, with a sign and an exponent if it likes.
std::optional<double> parseReal(std::string_view text);

/// Whether it has only ASCII characters, and no control characters.
bool isPlainAscii(std::string_view text);

/// Valid UTF-8 on one line: white space becomes a space, and other control characters and broken
/// sequences become U+FFFD. Text from a trace passes through here before anyone sees it.
std::string printable(std::string_view text);

/// As printable(), but line feeds stay.
std::string printableLines(std::string_view text);

/// The start of the first line, printable and in quotation marks, for a message.
std::string quoteExcerpt(std::string_view text);

/// In characters, not bytes.
std::size_t widthOf(std::string_view text);
/// The first characters of the text.
std::string_view headOf(std::string_view text, std::size_t width);

void appendUtf8(std::string& text, char32_t codePoint);

/// "12,345"
std::string formatCount(std::uint64_t count);

/// "1 thread", "13 threads". The plural defaults to the singular with an s.
std::string countOf(std::uint64_t count, std::string_view singular, std::string_view plural = {});

/// part / whole, or 0 when the whole is 0.
constexpr double fraction(std::uint64_t part, std::uint64_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

/// "33 %". A share that is neither nothing nor everything is never rounded to 0 or 100.
std::string formatPercent(double share);

/// "448 B", "2.30 MiB".
std::string formatSize(std::uint64_t bytes);

/// Changes ASCII letters only.
std::string lowerCase(std::string_view text);

std::string formatHex(std::uint64_t value);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "run 1 · App · 251 samples". Empty parts are left out.
std::string joinWithDots(std::vector<std::string> parts);

} // namespace corelane
