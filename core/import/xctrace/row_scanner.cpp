#include "core/import/xctrace/row_scanner.h"

#include "core/base/text.h"
#include "core/import/xctrace/byte_vector.h"

#include <bit>
#include <cstring>

namespace corelane::xctrace {
namespace {

static_assert(std::endian::native == std::endian::little);

using Word = std::uint64_t;
constexpr Word kEachByte = 0x0101010101010101;

Word loadWord(const char* at) {
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
}

/// The first character that is a zero or among `kStops`.
template <char... kStops>
const char* findStop(const char* at) {
    for (;; at += kVectorSize) {
        const ByteVector bytes = loadVector(at);
        if (const std::size_t stop = firstTrue(((bytes == 0) | ... | (bytes == kStops)));
            stop < kVectorSize) {
            return at + stop;
        }
    }
}

/// Reads letters, digits and hyphens, which are all that xctrace puts in a name.
std::string_view scanName(const char*& at) {
    constexpr signed char kLowerCaseBit = 0x20;
    const char* const start = at;
    for (std::size_t length = kVectorSize; length == kVectorSize; at += length) {
        const ByteVector bytes = loadVector(at);
        const ByteVector lower = bytes | kLowerCaseBit;
        length = firstTrue(((lower < 'a') | (lower > 'z')) & ((bytes < '0') | (bytes > '9')) &
                           (bytes != '-'));
    }
    return {start, static_cast<std::size_t>(at - start)};
}

template <std::size_t kSize>
bool skip(const char*& at, const char (&literal)[kSize]) { // NOLINT(*-avoid-c-arrays)
    const bool found = std::memcmp(at, literal, kSize - 1) == 0;
    at += found ? kSize - 1 : 0;
    return found;
}

const char* skipSpace(const char* at) {
    while (*at != '<' && isSpace(*at)) {
        ++at;
    }
    return at;
}

/// The value of one to eight digits, which are joined in pairs, then fours, then all.
Word valueOfDigits(const char* at, std::size_t count) {
    Word digits = (loadWord(at) ^ (kEachByte * '0')) << (8 * (sizeof(Word) - count) % 64);
    digits = (digits * 10 + (digits >> 8U)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16U)) & 0x0000FFFF0000FFFF;
    return (digits * 10'000 + (digits >> 32U)) & 0xFFFFFFFF;
}

/// Reads 1 to 19 digits, which cannot overflow. Null for any other count.
const char* scanNumber(const char* at, std::uint64_t& number) {
    constexpr std::ptrdiff_t kMaxDigits = 19;
    const char* const start = at;
    const std::size_t count = firstTrue((loadVector(at) < '0') | (loadVector(at) > '9'));
    if (count == 0) {
        return nullptr;
    }
    if (count <= sizeof(Word)) {
        number = valueOfDigits(at, count);
        return at + count;
    }
    const std::size_t leading = count - sizeof(Word);
    number = valueOfDigits(at, leading) * 100'000'000 + valueOfDigits(at + leading, sizeof(Word));
    for (at += count; isDigit(*at); ++at) {
        number = number * 10 + static_cast<std::uint64_t>(*at - '0');
    }
    return at - start <= kMaxDigits ? at : nullptr;
}

/// Reads the digits and the closing quotation mark of an id or ref.
const char* scanId(const char* at, std::uint32_t& id) {
    std::uint64_t number = 0;
    at = scanNumber(at, number);
    id = static_cast<std::uint32_t>(number);
    return at != nullptr && number < kNoId && *at == '"' ? at + 1 : nullptr;
}

/// The name lies in the piece too, so a whole vector can be read there.
bool repeats(const char* at, std::string_view name) {
    return name.size() <= kVectorSize
               ? firstTrue(loadVector(at) != loadVector(&name.front())) >= name.size()
               : std::memcmp(at, name.data(), name.size()) == 0;
}

bool skipEndTag(const char*& at, std::string_view name) {
    // The limit keeps the comparison inside the zeros that follow a piece.
    constexpr std::size_t kLongestName = 48;
    const bool found = name.size() <= kLongestName && at[0] == '<' && at[1] == '/' &&
                       repeats(at + 2, name) && at[name.size() + 2] == '>';
    at += found ? name.size() + 3 : 0;
    return found;
}

/// Appends the character of one of XML's five named entities. Null for any other.
const char* scanEntity(const char* at, std::string& text) {
    constexpr std::array<std::pair<std::string_view, char>, 5> kEntities{
        {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}}};
    for (const auto& [entity, character] : kEntities) {
        if (std::memcmp(at, entity.data(), entity.size()) == 0) {
            text += character;
            return at + entity.size();
        }
    }
    return nullptr;
}

constexpr bool isNameStart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

} // namespace

// As one function, it keeps its place in a register.
[[gnu::flatten]] std::optional<ParsedRow> RowScanner::scan(const char* row) {
    const char* at = row;
    if (!skip(at, "<row>")) {
        return std::nullopt;
    }
    depth_ = 0;
    open_[0].childCount = 0;
    while (at != nullptr) {
        at = skipSpace(at);
        if (*at != '<' || open_[depth_].childCount > kMaxChildren) {
            break;
        }
        if (at[1] != '/') {
            at = scanElement(at + 1);
        } else if (depth_ > 0) {
            at = scanEndTag(at);
        } else if (skip(at, "</row>")) {
            return ParsedRow{static_cast<std::size_t>(at - row), open_[0].childCount};
        } else {
            break;
        }
    }
    return std::nullopt;
}

const char* RowScanner::scanElement(const char* at) {
    if (!isNameStart(*at) || depth_ == kMaxNesting) {
        return nullptr;
    }
    ++open_[depth_].childCount;
    if (skip(at, "sentinel/>")) {
        list_.addAbsent();
        return at;
    }
    const std::string_view name = scanName(at);

    std::uint32_t id = kNoId;
    if (skip(at, " ref=\"")) {
        at = scanId(at, id);
        list_.addReference(id);
        return at != nullptr && skip(at, "/>") ? at : nullptr;
    }
    if (skip(at, " id=\"")) {
        at = scanId(at, id);
        if (at == nullptr) {
            return nullptr;
        }
        if (const char* const end = scanNumberElement(at, name, id)) {
            return end;
        }
    }
    OpenElement& element = open_[++depth_];
    element = {name, id, 0, {}};
    at = scanAttributes(at, element.details);
    return at == nullptr ? nullptr : scanContent(at);
}

/// The commonest definition by far, `<start-time id="1" fmt="…">123</start-time>`, needs no
/// details.
const char* RowScanner::scanNumberElement(const char* at, std::string_view name, std::uint32_t id) {
    const std::optional<ValueKind> kind = integerKindOf(cellTypeOfTag(name).encoding);
    if (!kind || !skip(at, " fmt=\"")) {
        return nullptr;
    }
    at = findStop<'"', '<'>(at);
    std::uint64_t number = 0;
    at = skip(at, "\">") ? scanNumber(at, number) : nullptr;
    // From 2^63 on, `fmt` may say that the number is negative.
    if (at == nullptr || number >> 63U != 0 || !skipEndTag(at, name)) {
        return nullptr;
    }
    list_.addScalar({number, *kind}, id);
    return at;
}

const char* RowScanner::scanAttributes(const char* at, Details& details) {
    while (*at == ' ') {
        const char* const nameStart = ++at;
        const std::string_view name = scanName(at);
        if (!isNameStart(*nameStart) || name == "id" || name == "ref" || !skip(at, "=\"")) {
            return nullptr;
        }
        std::string_view value;
        at = scanText<'"'>(at, value);
        if (at == nullptr) {
            return nullptr;
        }
        ++at;
        if (std::string_view* const slot = details.slotFor(name)) {
            *slot = value;
        }
    }
    return at;
}

/// From the end of a start tag: closes an element that has no children, or stops at the first one.
const char* RowScanner::scanContent(const char* at) {
    OpenElement& element = open_[depth_];
    if (skip(at, "/>")) {
        list_.addElement(cellTypeOfTag(element.name).encoding, element.id, element.details, 0);
        --depth_;
        return at;
    }
    std::string_view text;
    at = skip(at, ">") ? scanText<'<'>(at, text) : nullptr;
    if (at != nullptr && at[1] == '/') {
        element.details.text = text;
        return at;
    }
    return trim(text).empty() ? at : nullptr;
}

const char* RowScanner::scanEndTag(const char* at) {
    const OpenElement& element = open_[depth_--];
    if (!skipEndTag(at, element.name)) {
        return nullptr;
    }
    list_.addElement(cellTypeOfTag(element.name).encoding, element.id, element.details,
                     element.childCount);
    return at;
}

template <char kEnd>
const char* RowScanner::scanText(const char* at, std::string_view& text) {
    const char* stop = findStop<kEnd, '<', '&'>(at);
    if (*stop == kEnd) {
        text = {at, static_cast<std::size_t>(stop - at)};
        return stop;
    }
    std::string decoded;
    while (*stop == '&') {
        decoded.append(at, stop);
        at = scanEntity(stop, decoded);
        if (at == nullptr) {
            return nullptr;
        }
        stop = findStop<kEnd, '<', '&'>(at);
    }
    text = list_.keep(std::move(decoded.append(at, stop)));
    return *stop == kEnd ? stop : nullptr;
}

} // namespace corelane::xctrace
