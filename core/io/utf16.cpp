#include "core/io/utf16.h"

#include "core/base/text.h"

#include <utf8.h>

#include <utility>
#include <vector>

namespace corelane {
namespace {

bool isHighSurrogate(char16_t unit) {
    return (unit & 0xFC00U) == 0xD800;
}

bool isLowSurrogate(char16_t unit) {
    return (unit & 0xFC00U) == 0xDC00;
}

/// Takes its input in parts, which may split a surrogate pair.
class Utf16Decoder {
public:
    explicit Utf16Decoder(std::endian order) : highByte_(order == std::endian::big ? 0 : 1) {}

    std::string decode(std::string_view bytes) {
        std::u16string units = std::exchange(pendingHigh_, {});
        for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
            const auto unit =
                static_cast<char16_t>(static_cast<unsigned char>(bytes[i + highByte_]) << 8U |
                                      static_cast<unsigned char>(bytes[i + 1 - highByte_]));
            // utfcpp refuses half a pair, and the rest of such a text is still worth reading.
            const bool followsHigh = !units.empty() && isHighSurrogate(units.back());
            if (followsHigh && !isLowSurrogate(unit)) {
                units.pop_back();
            }
            units += isLowSurrogate(unit) && !followsHigh ? u'\uFFFD' : unit;
        }
        if (!units.empty() && isHighSurrogate(units.back())) {
            pendingHigh_ = units.back();
            units.pop_back();
        }
        std::string text;
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        return text;
    }

private:
    std::size_t highByte_;
    std::u16string pendingHigh_;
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
