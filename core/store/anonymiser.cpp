#include "core/store/anonymiser.h"

#include "core/base/text.h"
#include "core/model/catalog/stacks.h"

#include <algorithm>
#include <array>

namespace corelane::store {
namespace {

constexpr std::string_view kWordEnds = " \"'`()[]<>=,;";

bool isNameCharacter(char c) {
    const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    return isLetter || isDigit(c) || static_cast<unsigned char>(c) >= 0x80;
}

/// The word has a slash. So have "ms/s", "/s" and "operator/", which are no paths.
bool startsPath(std::string_view word, TextUse use) {
    const bool isNested = std::ranges::count(word, '/') > 1;
    const bool isAbsolute =
        word.starts_with("~/") || contains(word, ":/") || (word.starts_with('/') && isNested);
    const bool namesFile = contains(baseName(word), ".") && !parseDecimal(baseName(word));
    return isAbsolute || (use != TextUse::Code && (isNested || namesFile || word.starts_with('.')));
}

/// A path may hold spaces, so it is taken to run until something that a sentence has.
std::size_t lengthOfPath(std::string_view text) {
    const std::size_t lastSlash = text.substr(0, text.find('"')).rfind('/');
    const std::size_t colon = text.find(": ");
    return std::min({text.find('"'), colon, text.find_first_of("')]>", lastSlash), text.size()});
}

std::string withoutPaths(std::string_view text, TextUse use) {
    std::string result;
    for (std::size_t slash = text.find('/'); slash != kNotFound; slash = text.find('/')) {
        const std::size_t start = text.find_last_of(kWordEnds, slash) + 1;
        std::size_t end = std::min(text.find_first_of(kWordEnds, slash), text.size());
        const std::string_view word = text.substr(start, end - start);
        if (!startsPath(word, use)) {
            result += text.substr(0, end);
        } else {
            end = start + lengthOfPath(text.substr(start));
            const std::string_view path = text.substr(start, end - start);
            result += text.substr(0, start);
            result += "…";
            if (use != TextUse::Data && !contains(word, "://")) {
                result += path.substr(path.rfind('/'));
            }
        }
        text.remove_prefix(end);
    }
    return result.append(text);
}

/// A path of the system's stays one, since its frames are told from the program's by that.
std::string withoutFolders(std::string_view path) {
    if (!isSystemPath(path)) {
        return std::string(baseName(path));
    }
    const std::size_t start = std::min(path.find("/usr/lib/"), path.find("/System/Library/"));
    return start != kNotFound ? std::string(path.substr(start))
                              : std::string("/System/").append(baseName(path));
}

/// "me@studio", "studio.local", "10.0.0.2". A symbol such as "malloc@plt" never comes here.
bool namesHost(std::string_view word) {
    word = word.substr(0, word.find(':'));
    const std::size_t at = word.find('@');
    const bool isAddress = at != kNotFound && at > 0 && at + 1 < word.size() &&
                           isNameCharacter(word[at + 1]) && !isDigit(word[at + 1]);
    const bool isIpAddress =
        std::ranges::count(word, '.') == 3 && word.size() >= std::string_view("0.0.0.0").size() &&
        std::ranges::all_of(word, [](char c) { return isDigit(c) || c == '.'; });
    return isAddress || isIpAddress || word.ends_with(".local") || word.ends_with(".local.");
}

std::string withoutHosts(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(kWordEnds));
        result += namesHost(word) ? "(host)" : word;
        result += text.substr(word.size(), 1);
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return result;
}

} // namespace

RawEvent withoutText(RawEvent event) {
    constexpr std::uint32_t kMachClass = 0x01;
    constexpr std::uint32_t kSamplerClass = 0x25;
    constexpr std::uint32_t kSystemCalls = 0x040c;
    if (event.eventClass() != kMachClass && event.eventClass() != kSamplerClass &&
        event.classAndSubclass() != kSystemCalls) {
        event.arg1 = event.arg2 = event.arg3 = event.arg4 = 0;
    }
    return event;
}

void Anonymiser::learnFrom(std::string_view text) {
    constexpr std::array<std::string_view, 2> kHomes{"/Users/", "/home/"};
    for (const std::string_view homes : kHomes) {
        for (std::size_t at = text.find(homes); at != kNotFound; at = text.find(homes, at + 1)) {
            const std::string_view rest = text.substr(at + homes.size());
            const std::string_view user = rest.substr(0, rest.find_first_of("/ \"':)"));
            if (!user.empty() && user != "Shared") {
                users_.insert(lowerCase(user));
            }
        }
    }
}

std::string Anonymiser::clean(std::string_view text, TextUse use) const {
    std::string result;
    for (std::size_t end = text.find('\n'); end != kNotFound; end = text.find('\n')) {
        result += cleanLine(text.substr(0, end), use) + '\n';
        text.remove_prefix(end + 1);
    }
    return result + cleanLine(text, use);
}

std::string Anonymiser::cleanLine(std::string_view text, TextUse use) const {
    switch (use) {
    case TextUse::Code:
        return withoutPaths(text, use);
    case TextUse::Path:
        return isSystemPath(text) ? withoutFolders(text) : withoutNames(withoutFolders(text));
    default:
        return withoutNames(withoutHosts(withoutPaths(text, use)));
    }
}

std::string Anonymiser::withoutNames(std::string_view text) const {
    constexpr std::string_view kStandIn = "(user)";
    std::string result(text);
    for (const std::string& user : users_) {
        const std::string lower = lowerCase(result);
        // From the end, so that the places before a replacement still hold.
        for (std::size_t at = lower.rfind(user); at != kNotFound;
             at = at < user.size() ? kNotFound : lower.rfind(user, at - user.size())) {
            const bool startsWord = at == 0 || !isNameCharacter(lower[at - 1]);
            if (startsWord && !isNameCharacter(lower[at + user.size()])) {
                result.replace(at, user.size(), kStandIn);
            }
        }
    }
    return result;
}

} // namespace corelane::store
