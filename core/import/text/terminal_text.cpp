#include "core/import/text/terminal_text.h"

#include "core/import/text/scan.h"

#include <algorithm>

namespace corelane::text {
namespace {

constexpr char kEscape = '\x1b';
/// A web page or a chat keeps columns in line with these.
constexpr std::string_view kNoBreakSpace = "\u00A0";

/// The length of the control sequence that the text starts with.
std::size_t lengthOfSequence(std::string_view text) {
    if (text.starts_with("\x1b[")) {
        const auto* const last =
            std::find_if(text.begin() + 2, text.end(), [](char c) { return c >= '@' && c <= '~'; });
        return static_cast<std::size_t>(last - text.begin()) + 1;
    }
    if (text.starts_with("\x1b]")) {
        const std::size_t end = std::min(text.find_first_of("\a\x1b", 2), text.size() - 1);
        return end + (text[end] == kEscape ? 2 : 1);
    }
    return text.starts_with("\x1b(") ? 3 : 2;
}

void appendWithPlainSpaces(std::string_view text, std::string& copy) {
    for (std::size_t at = text.find(kNoBreakSpace); at != kNowhere; at = text.find(kNoBreakSpace)) {
        copy += text.substr(0, at);
        copy += ' ';
        text.remove_prefix(at + kNoBreakSpace.size());
    }
    copy += text;
}

void copyAsPlainText(std::string_view line, std::string& copy) {
    copy.clear();
    for (std::size_t start = line.find(kEscape); start != kNowhere; start = line.find(kEscape)) {
        appendWithPlainSpaces(line.substr(0, start), copy);
        line.remove_prefix(start);
        line.remove_prefix(std::min(lengthOfSequence(line), line.size()));
    }
    appendWithPlainSpaces(line, copy);
}

/// "me@mac ~ % cmd", "root@box:/# cmd", "mac:dir me$ cmd", "$ cmd" and "PS C:\> cmd".
/// A bare "#" is left alone, since several formats have comments.
bool isPromptOrFence(std::string_view line) {
    constexpr std::size_t kLongestPrompt = 100;
    constexpr std::size_t kMaxWords = 4;
    if (line.empty() || isSpace(line.front()) || line.starts_with("% time")) {
        return false;
    }
    for (const std::string_view start :
         {"[sudo] password", "Password:", "Last login: ", "```", "❯", "➜"}) {
        if (line.starts_with(start)) {
            return true;
        }
    }
    if (line.starts_with("PS ") && contains(line, ">")) {
        return true;
    }
    const std::size_t sign = line.substr(0, kLongestPrompt).find_first_of("$%#");
    if (sign == kNowhere || (sign + 1 < line.size() && line[sign + 1] != ' ')) {
        return false;
    }
    std::string_view place = line.substr(0, sign);
    if (place.starts_with('(')) {
        takeWord(place); // The name of a virtual environment.
    }
    const bool couldBeData = place.find_first_of(";`(\"<") != kNowhere || contains(place, "  ") ||
                             parseDecimal(trim(line.substr(sign + 1)));
    if (couldBeData || splitWords(place).size() > kMaxWords) {
        return false;
    }
    const bool namesHost = contains(place, "@") || contains(place, "sh-");
    return namesHost || line[sign] == '$' || (line[sign] == '%' && place.empty());
}

} // namespace

std::optional<std::string_view> withoutTerminalMarks(std::string_view line, std::string& scratch,
                                                     std::string_view margin) {
    if (line.find(kEscape) != kNowhere || contains(line, kNoBreakSpace)) {
        copyAsPlainText(line, scratch);
        line = scratch;
    }
    line.remove_prefix(commonPrefix(line, margin).size());
    // powermetrics writes a NUL between its property lists.
    while (line.starts_with("^C") || line.starts_with('\0')) {
        line.remove_prefix(line.front() == '\0' ? 1 : 2);
    }
    while (!line.empty() && isSpace(line.back())) {
        line.remove_suffix(1);
    }
    return isPromptOrFence(line) ? std::nullopt : std::optional(line);
}

} // namespace corelane::text
