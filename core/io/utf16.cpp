#include "core/io/utf16.h"

#include "core/base/text.h"

#include <utility>
#include <vector>

namespace corelane {
namespace {

/// Takes its input in parts, which may split a surrogate pair.
class Utf16Decoder {
public:
    explicit Utf16Decoder(std::endian order) : order_(order) {}

    std::string decode(std::string_view bytes) {
        std::string text;
        for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
            const char32_t first = static_cast<unsigned char>(bytes[i]);
            const char32_t second = static_cast<unsigned char>(bytes[i + 1]);
            addUnit(order_ == std::endian::little ? second << 8U | first : first << 8U | second,
                    text);
        }
        return text;
    }

private:
    void addUnit(char32_t unit, std::string& text) {
        constexpr char32_t kHighSurrogate = 0xD800;
        constexpr char32_t kLowSurrogate = 0xDC00;
        constexpr char32_t kPayload = 0x3FF;

        const char32_t high = std::exchange(pendingHigh_, 0);
        if (high != 0 && (unit & ~kPayload) == kLowSurrogate) {
            appendUtf8(text, 0x10000 + ((high & kPayload) << 10U | (unit & kPayload)));
        } else if ((unit & ~kPayload) == kHighSurrogate) {
            pendingHigh_ = unit;
        } else {
            appendUtf8(text, unit);
        }
    }

    std::endian order_;
    char32_t pendingHigh_ = 0;
};

class Utf16Source final : public ByteSource {
public:
    Utf16Source(std::unique_ptr<ByteSource> source, std::endian order)
        : source_(std::move(source)), decoder_(order) {}

    std::size_t read(std::span<char> buffer) override {
        while (used_ == converted_.size()) {
            const std::size_t count = source_->fill(input_);
            if (count == 0) {
                return 0;
            }
            converted_ = decoder_.decode({input_.data(), count});
            used_ = 0;
        }
        const std::size_t count = converted_.copy(buffer.data(), buffer.size(), used_);
        used_ += count;
        return count;
    }

    std::string damage() const override { return source_->damage(); }

private:
    static constexpr std::size_t kInputSize = std::size_t{64} * 1024;

    std::unique_ptr<ByteSource> source_;
    Utf16Decoder decoder_;
    std::vector<char> input_ = std::vector<char>(kInputSize);
    std::string converted_;
    std::size_t used_ = 0;
};

constexpr std::size_t kUnitsToTellBy = 8;

/// Without a byte order mark, the zero beside each character tells. `place` is the character's.
bool isWideAscii(std::string_view start, std::size_t place) {
    for (std::size_t i = 0; i < start.size(); ++i) {
        const bool isText = isSpace(start[i]) || isPlainAscii(start.substr(i, 1));
        if (i % 2 == place ? !isText : start[i] != '\0') {
            return false;
        }
    }
    return start.size() == 2 * kUnitsToTellBy;
}

} // namespace

std::string utf8FromUtf16(std::string_view bytes, std::endian order) {
    return Utf16Decoder(order).decode(bytes);
}

std::unique_ptr<PeekableSource> asUtf8(std::unique_ptr<PeekableSource> source) {
    using namespace std::string_view_literals;
    const std::string_view start = source->peek(2 * kUnitsToTellBy);
    const bool little = start.starts_with("\xFF\xFE"sv) || isWideAscii(start, 0);
    const bool big = start.starts_with("\xFE\xFF"sv) || isWideAscii(start, 1);
    if (!little && !big) {
        return source;
    }
    const std::endian order = little ? std::endian::little : std::endian::big;
    return std::make_unique<PeekableSource>(
        std::make_unique<Utf16Source>(std::move(source), order));
}

} // namespace corelane
