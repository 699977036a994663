#include "core/io/decompress.h"

#include "core/base/bytes.h"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>
#include <zstd.h>

#include <new>
#include <optional>
#include <vector>

namespace corelane {
namespace {

/// The loop that both formats share: refill the input, decode a step, notice a missing end.
class Decompressor : public ByteSource {
public:
    explicit Decompressor(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

    std::size_t read(std::span<char> buffer) final {
        while (damage_.empty()) {
            if (pending_.empty()) {
                pending_ = std::span(input_).first(source_->read(input_));
            }
            const bool inputEnded = pending_.empty();
            if (inputEnded && atStreamEnd_) {
                break;
            }
            const Step step = decode(pending_, buffer);
            pending_ = pending_.subspan(step.consumed);
            atStreamEnd_ = step.atStreamEnd;
            if (step.error != nullptr) {
                damage_ = std::string("the compressed data is damaged (") + step.error + ")";
            } else if (inputEnded && step.produced == 0 && !atStreamEnd_) {
                damage_ = "the compressed data is cut off";
            }
            if (step.produced > 0) {
                return step.produced;
            }
        }
        return 0;
    }

    std::string damage() const final { return damage_; }

protected:
    struct Step {
        std::size_t consumed = 0;
        std::size_t produced = 0;
        bool atStreamEnd = false;
        const char* error = nullptr;
    };

    virtual Step decode(std::span<const char> input, std::span<char> output) = 0;

private:
    static constexpr std::size_t kInputSize = std::size_t{64} * 1024;

    std::unique_ptr<ByteSource> source_;
    std::vector<char> input_ = std::vector<char>(kInputSize);
    std::span<const char> pending_;
    bool atStreamEnd_ = false;
    std::string damage_;
};

class ZstdSource final : public Decompressor {
public:
    explicit ZstdSource(std::unique_ptr<ByteSource> source) : Decompressor(std::move(source)) {
        if (!context_) {
            throw std::bad_alloc();
        }
        // `zstd --long` needs more than the default. Only as much of a window is touched as is
        // filled.
        ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    }

private:
    Step decode(std::span<const char> input, std::span<char> output) override {
        ZSTD_inBuffer in{input.data(), input.size(), 0};
        ZSTD_outBuffer out{output.data(), output.size(), 0};
        const std::size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
        const char* error = ZSTD_isError(status) != 0 ? ZSTD_getErrorName(status) : nullptr;
        allowance_ +=
            kMaxInflation * std::ssize(input.first(in.pos)) - std::ssize(output.first(out.pos));
        return {in.pos, out.pos, status == 0,
                allowance_ < 0 ? "it inflates over 1,000 times, which no recording does" : error};
    }

    /// zstd can make a terabyte of 30 MB. Deflate never exceeds about this ratio.
    static constexpr std::int64_t kMaxInflation = 1000;
    /// How many more bytes it may give. Small files are let off.
    std::int64_t allowance_ = std::int64_t{64} * 1024 * 1024;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(),
                                                                  &ZSTD_freeDCtx};
};

/// The checksum at the end of a zlib stream. zlib's own Adler-32 takes a quarter of the time to
/// inflate a bundle's rows; libdeflate's uses vector instructions.
class AdlerCheck {
public:
    void update(std::span<const char> consumed, std::span<const char> produced) {
        computed_ = libdeflate_adler32(computed_, produced.data(), produced.size());
        for (const char byte : consumed.last(std::min(consumed.size(), sizeof lastBytes_))) {
            lastBytes_ = lastBytes_ << 8U | static_cast<unsigned char>(byte);
        }
    }

    bool matchesAtEnd() const { return computed_ == lastBytes_; }

private:
    std::uint32_t computed_ = 1;
    std::uint32_t lastBytes_ = 0;
};

enum class Wrapper { Gzip, Zlib };

class DeflateSource final : public Decompressor {
public:
    DeflateSource(std::unique_ptr<ByteSource> source, Wrapper wrapper)
        : Decompressor(std::move(source)) {
        constexpr int kExpectGzipHeader = 16;
        if (inflateInit2(&stream_,
                         MAX_WBITS + (wrapper == Wrapper::Gzip ? kExpectGzipHeader : 0)) != Z_OK) {
            throw std::bad_alloc();
        }
        if (wrapper == Wrapper::Zlib && inflateValidate(&stream_, 0) == Z_OK) {
            adler_.emplace();
        }
    }
    ~DeflateSource() override { inflateEnd(&stream_); }
    DeflateSource(const DeflateSource&) = delete;
    DeflateSource& operator=(const DeflateSource&) = delete;

private:
    Step decode(std::span<const char> input, std::span<char> output) override {
        constexpr std::size_t kLargestStep = std::size_t{1} << 30; // zlib counts in 32 bits.
        output = output.first(std::min(output.size(), kLargestStep));
        stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
        stream_.avail_in = static_cast<uInt>(input.size());
        stream_.next_out = reinterpret_cast<Bytef*>(output.data());
        stream_.avail_out = static_cast<uInt>(output.size());

        const int status = inflate(&stream_, Z_NO_FLUSH);
        Step step{input.size() - stream_.avail_in, output.size() - stream_.avail_out};
        if (adler_) {
            adler_->update(input.first(step.consumed), output.first(step.produced));
        }
        if (status == Z_STREAM_END) {
            step.atStreamEnd = true;
            step.error = adler_ && !adler_->matchesAtEnd() ? "incorrect data check" : nullptr;
            inflateReset(&stream_); // A gzip file may hold several streams.
        } else if (status != Z_OK && status != Z_BUF_ERROR) {
            step.error = stream_.msg != nullptr ? stream_.msg : zError(status);
        }
        return step;
    }

    z_stream stream_{};
    std::optional<AdlerCheck> adler_;
};

} // namespace

std::unique_ptr<ByteSource> inflated(std::unique_ptr<ByteSource> source) {
    constexpr unsigned kDeflateWithLargestWindow = 0x78;
    constexpr unsigned kHeaderDivisor = 31;

    auto raw = std::make_unique<PeekableSource>(std::move(source));
    const Bytes header(raw->peek(2));
    if (header.size() == 2 && header.u8(0) == kDeflateWithLargestWindow &&
        header.bigEndian(0, 2) % kHeaderDivisor == 0) {
        return std::make_unique<DeflateSource>(std::move(raw), Wrapper::Zlib);
    }
    return raw;
}

bool isZstd(PeekableSource& source) {
    constexpr std::size_t kMagicSize = 4;
    const Bytes start(source.peek(kMagicSize));
    // pzstd, among others, starts with a frame that decoders skip.
    return start.size() == kMagicSize &&
           (start.u32(0) == ZSTD_MAGICNUMBER ||
            (start.u32(0) & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START);
}

std::unique_ptr<PeekableSource> decompressed(std::unique_ptr<ByteSource> source) {
    constexpr std::string_view kGzipMagic = "\x1F\x8B";

    auto raw = std::make_unique<PeekableSource>(std::move(source));
    if (isZstd(*raw)) {
        return std::make_unique<PeekableSource>(std::make_unique<ZstdSource>(std::move(raw)));
    }
    if (raw->peek(kGzipMagic.size()) == kGzipMagic) {
        return std::make_unique<PeekableSource>(
            std::make_unique<DeflateSource>(std::move(raw), Wrapper::Gzip));
    }
    return raw;
}

} // namespace corelane
