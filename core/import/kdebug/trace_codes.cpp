#include "core/base/text.h"
#include "core/import/kdebug/formats.h"
#include "core/io/line_reader.h"

namespace corelane::kdebug {
namespace {

bool isFiller(std::string_view line) {
    return trim(line).empty() || trim(line).starts_with('#');
}

std::optional<std::pair<EventId, std::string_view>> codeIn(std::string_view line) {
    const std::vector<std::string_view> words = splitWords(line);
    const bool named = words.size() == 2 || (words.size() > 2 && words[2].starts_with('#'));
    if (!named || isDigit(words[1].front()) || !containsIgnoringCase(words[0].substr(0, 2), "0x")) {
        return std::nullopt;
    }
    const std::optional<std::uint64_t> number = parseHex(words[0].substr(2));
    if (!number || *number >> 32U != 0) {
        return std::nullopt;
    }
    return std::pair(RawEvent{.debugId = static_cast<std::uint32_t>(*number)}.id(), words[1]);
}

} // namespace

bool isTraceCodes(std::string_view head) {
    constexpr std::size_t kLinesTested = 50;
    std::vector<std::string_view> lines = linesIn(head);
    std::erase_if(lines, isFiller);
    lines.resize(std::min(lines.size(), kLinesTested));
    return !lines.empty() && std::ranges::all_of(lines, [](std::string_view line) {
        return codeIn(line).has_value();
    });
}

std::uint64_t addTraceCodes(std::string_view text, StringPool& strings, EventNames& names) {
    std::uint64_t misfits = 0;
    for (const std::string_view line : linesIn(text)) {
        if (const auto code = codeIn(line)) {
            names.try_emplace(code->first, strings.intern(code->second));
        } else {
            misfits += isFiller(line) ? 0 : 1;
        }
    }
    return misfits;
}

void readTraceCodes(const StreamInput& input) {
    LineReader lines(input.source, input.file);
    std::uint64_t misfits = 0;
    while (const std::optional<std::string_view> line = lines.next()) {
        misfits += addTraceCodes(*line, input.builder.catalog.strings, input.builder.eventNames);
    }
    input.builder.notes.warn("malformed-code",
                             input.file + ": a line that is not a code and a name was skipped.",
                             misfits);
}

} // namespace corelane::kdebug
