#pragma once

#include "core/base/text.h"

#include <span>

/// Small steps for taking a line apart from either end.
namespace corelane::text {

inline constexpr std::size_t kNowhere = std::string_view::npos;

std::size_t indentOf(std::string_view line);

std::string_view commonPrefix(std::string_view a, std::string_view b);

/// These remove the part, and say whether it was there.
bool skipPrefix(std::string_view& text, std::string_view prefix);
bool skipSuffix(std::string_view& text, std::string_view suffix);

/// These remove a word and the white space around it, and return the word.
std::string_view takeWord(std::string_view& text);
std::string_view takeLastWord(std::string_view& text);

/// Removes a final "(…)", which may hold more brackets, and returns what it holds.
std::optional<std::string_view> takeLastBrackets(std::string_view& text);

/// What lies between the first `open` and the next `close`, or the end. Empty without `open`.
std::string_view between(std::string_view text, std::string_view open, std::string_view close);

/// What follows `label` at the start of the line, trimmed.
std::optional<std::string_view> valueOf(std::string_view line, std::string_view label);

std::vector<std::string_view> split(std::string_view text, char separator);

std::optional<std::int64_t> parseSigned(std::string_view text);

/// For the tools that follow their user's locale: "0,18s" becomes "0.18s".
std::string withDecimalPoint(std::string_view number);

/// Hex with its "0x".
std::optional<std::uint64_t> parseAddress(std::string_view text);

/// "read+0x1f" and "read+31" become "read". "operator+" stays as it is.
std::string_view withoutOffset(std::string_view symbol);

/// Whether it has only the letters, digits and underscores of a C name.
bool isIdentifier(std::string_view text);

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> choices);

} // namespace corelane::text
