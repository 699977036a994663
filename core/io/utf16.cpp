#include "core/io/utf16.h"

#include "core/base/text.h"

#include <bit>
#include <utility>
#include <vector>

namespace corelane {
namespace {

class Utf16Source final : public ByteSource {
public:
    Utf16Source(std::unique_ptr<ByteSource> source, std::endian order)
        : source_(std::move(source)), order_(order) {}

    std::size_t read(std::span<char> buffer) override {
        while (used_ == converted_.size()) {
            if (!convertMore()) {
                return 0;
            }
        }
        const std::size_t count = converted_.copy(buffer.data(), buffer.size(), used_);
        used_ += count;
        return count;
    }

    std::string damage() const override { return source_->damage(); }

private:
    bool convertMore() {
        converted_.clear();
        used_ = 0;
        const std::size_t count = source_->fill(input_);
        for (std::size_t i = 0; i + 1 < count; i += 2) {
            const char32_t first = static_cast<unsigned char>(input_[i]);
            const char32_t second = static_cast<unsigned char>(input_[i + 1]);
            addUnit(order_ == std::endian::little ? second << 8U | first : first << 8U | second);
        }
        return count > 0;
    }

    void addUnit(char32_t unit) {
        constexpr char32_t kHighSurrogate = 0xD800;
        constexpr char32_t kLowSurrogate = 0xDC00;
        constexpr char32_t kPayload = 0x3FF;

        const char32_t high = std::exchange(pendingHigh_, 0);
        if (high != 0 && (unit & ~kPayload) == kLowSurrogate) {
            appendUtf8(converted_, 0x10000 + ((high & kPayload) << 10U | (unit & kPayload)));
        } else if ((unit & ~kPayload) == kHighSurrogate) {
            pendingHigh_ = unit;
        } else {
            appendUtf8(converted_, unit);
        }
    }

    static constexpr std::size_t kInputSize = std::size_t{64} * 1024;

    std::unique_ptr<ByteSource> source_;
    std::endian order_;
    std::vector<char> input_ = std::vector<char>(kInputSize);
    std::string converted_;
    std::size_t used_ = 0;
    char32_t pendingHigh_ = 0;
};

} // namespace

std::unique_ptr<PeekableSource> asUtf8(std::unique_ptr<PeekableSource> source) {
    using namespace std::string_view_literals;
    // Without a byte order mark, XML is still known by its opening bracket.
    const std::string_view start = source->peek(2);
    const bool little = start == "\xFF\xFE"sv || start == "<\0"sv;
    const bool big = start == "\xFE\xFF"sv || start == "\0<"sv;
    if (!little && !big) {
        return source;
    }
    const std::endian order = little ? std::endian::little : std::endian::big;
    return std::make_unique<PeekableSource>(
        std::make_unique<Utf16Source>(std::move(source), order));
}

} // namespace corelane
