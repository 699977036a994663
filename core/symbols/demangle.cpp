#include "core/symbols/demangle.h"

#include "core/base/text.h"
#include "core/symbols/name_expansion.h"

#include <llvm/Demangle/Demangle.h>

#include <array>

namespace corelane {
namespace {

/// LLVM's demanglers recurse once for each level of nesting, and real names are far shorter.
constexpr std::size_t kLongestMangledName = 8192;

/// The names in LLVM, Qt and rustc grow by at most 20 times.
constexpr std::uint64_t kMaxExpansion = 1000;

/// Legacy Rust names end in "::h" and 16 hex digits.
constexpr std::size_t kRustHashLength = 19;

bool isMangledCppOrRust(std::string_view symbol) {
    const std::size_t letter = symbol.find_first_not_of('_');
    return letter >= 1 && letter <= 4 && (symbol[letter] == 'Z' || symbol[letter] == 'R');
}

bool isSafeToPrint(std::string_view name) {
    const std::uint64_t limit = kMaxExpansion * name.size();
    const auto measure =
        name.starts_with("_R") ? symbols::expandedRustLength : symbols::expandedCppLength;
    return measure(name, limit).has_value();
}

std::string demangled(std::string_view symbol) {
    // Without this test, a C function named "f" would come back as "float".
    if (!isMangledCppOrRust(symbol) || symbol.size() > kLongestMangledName) {
        return std::string(symbol);
    }
    const std::size_t letter = symbol.find_first_not_of('_');
    const std::string bare(letter % 2 == 0 ? symbol.substr(1) : symbol);
    std::string name = isSafeToPrint(bare) ? llvm::demangle(bare) : bare;
    if (name == bare) {
        return std::string(symbol);
    }
    // Older versions of LLVM keep closing brackets apart. Instruments does not.
    for (std::size_t at = name.find("> >"); at != std::string::npos; at = name.find("> >", at)) {
        name.erase(at + 1, 1);
    }
    return name;
}

/// The name before the hash, or nothing when it has none. A suffix such as " (.llvm.123)", which
/// link-time optimisation adds, goes too.
std::optional<std::string_view> withoutRustHash(std::string_view name) {
    const std::size_t start = name.rfind("::h");
    if (start == std::string_view::npos || start == 0 || name.size() - start < kRustHashLength) {
        return std::nullopt;
    }
    const std::string_view suffix = name.substr(start + kRustHashLength);
    const bool endsThere = suffix.empty() || suffix.starts_with(" (.") || suffix.starts_with('.');
    if (!endsThere || !parseHex(name.substr(start + 3, kRustHashLength - 3))) {
        return std::nullopt;
    }
    return name.substr(0, start);
}

/// The character that the text between two dollar signs stands for.
std::optional<char32_t> rustEscape(std::string_view code) {
    constexpr std::array<std::pair<std::string_view, char32_t>, 8> kNamed{{{"LT", U'<'},
                                                                           {"GT", U'>'},
                                                                           {"C", U','},
                                                                           {"LP", U'('},
                                                                           {"RP", U')'},
                                                                           {"RF", U'&'},
                                                                           {"BP", U'*'},
                                                                           {"SP", U'@'}}};
    for (const auto& [name, character] : kNamed) {
        if (code == name) {
            return character;
        }
    }
    const auto number = code.starts_with('u') ? parseHex(code.substr(1)) : std::nullopt;
    return number ? std::optional(static_cast<char32_t>(*number)) : std::nullopt;
}

std::string withRustEscapesDecoded(std::string_view name) {
    std::string result;
    while (!name.empty()) {
        const bool startsComponent = result.empty() || result.ends_with("::");
        const std::size_t close =
            name.starts_with('$') ? name.find('$', 1) : std::string_view::npos;
        const auto escaped =
            close == std::string_view::npos ? std::nullopt : rustEscape(name.substr(1, close - 1));
        if (escaped) {
            appendUtf8(result, *escaped);
            name.remove_prefix(close + 1);
        } else if (name.starts_with("..")) {
            result += "::";
            name.remove_prefix(2);
        } else if (startsComponent && name.starts_with("_$")) {
            name.remove_prefix(1);
        } else {
            result += name.front();
            name.remove_prefix(1);
        }
    }
    return result;
}

} // namespace

bool isMangledSwift(std::string_view symbol) {
    symbol.remove_prefix(symbol.starts_with("_$") || symbol.starts_with("__T0") ? 1 : 0);
    return symbol.starts_with("$s") || symbol.starts_with("$S") || symbol.starts_with("_T0");
}

bool isMangled(std::string_view symbol) {
    return isMangledCppOrRust(symbol) || isMangledSwift(symbol);
}

std::string readableName(std::string_view symbol) {
    constexpr std::string_view kStubPrefix = "DYLD-STUB$$";
    if (symbol.starts_with(kStubPrefix)) {
        return std::string(kStubPrefix) + demangled(symbol.substr(kStubPrefix.size()));
    }
    std::string name = demangled(symbol);
    if (const std::optional<std::string_view> rust = withoutRustHash(name)) {
        return withRustEscapesDecoded(*rust);
    }
    // The hash may have been removed already, but only Rust writes these escapes.
    const bool escaped =
        contains(name, "::") && (contains(name, "$LT$") || contains(name, "$u7b$"));
    return escaped ? withRustEscapesDecoded(name) : name;
}

} // namespace corelane
