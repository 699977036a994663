#include "core/io/decompress.h"

#include "core/base/bytes.h"

#define ZLIB_CONST
#include <isa-l/igzip_lib.h>
#include <zlib.h>
#include <zstd.h>

#include <new>
#include <vector>

namespace corelane {
namespace {

/// The loop that all formats share: refill the input, decode a step, notice a missing end.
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

/// zlib and ISA-L count in 32 bits.
constexpr std::size_t kLargestStep = std::size_t{1} << 30;

/// A bundle's rows are mostly long repeats, which ISA-L copies several times as fast as zlib does.
class ZlibSource final : public Decompressor {
public:
    explicit ZlibSource(std::unique_ptr<ByteSource> source) : Decompressor(std::move(source)) {
        isal_inflate_init(&state_);
        state_.crc_flag = ISAL_ZLIB;
    }

private:
    Step decode(std::span<const char> input, std::span<char> output) override {
        if (state_.block_state == ISAL_BLOCK_FINISH) {
            return {input.size(), 0, true}; // The checksum has vouched for all that was given.
        }
        output = output.first(std::min(output.size(), kLargestStep));
        state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
        state_.avail_in = static_cast<std::uint32_t>(input.size());
        state_.next_out = reinterpret_cast<std::uint8_t*>(output.data());
        state_.avail_out = static_cast<std::uint32_t>(output.size());

        const int status = isal_inflate(&state_);
        const char* error =
            status == ISAL_INCORRECT_CHECKSUM ? "incorrect data check" : "invalid code";
        return {input.size() - state_.avail_in, output.size() - state_.avail_out,
                state_.block_state == ISAL_BLOCK_FINISH,
                status == ISAL_DECOMP_OK ? nullptr : error};
    }

    inflate_state state_{};
};

class GzipSource final : public Decompressor {
public:
    explicit GzipSource(std::unique_ptr<ByteSource> source) : Decompressor(std::move(source)) {
        constexpr int kExpectGzipHeader = 16;
        if (inflateInit2(&stream_, MAX_WBITS + kExpectGzipHeader) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ~GzipSource() override { inflateEnd(&stream_); }
    GzipSource(const GzipSource&) = delete;
    GzipSource& operator=(const GzipSource&) = delete;

private:
    Step decode(std::span<const char> input, std::span<char> output) override {
        output = output.first(std::min(output.size(), kLargestStep));
        stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
        stream_.avail_in = static_cast<uInt>(input.size());
        stream_.next_out = reinterpret_cast<Bytef*>(output.data());
        stream_.avail_out = static_cast<uInt>(output.size());

        const int status = inflate(&stream_, Z_NO_FLUSH);
        Step step{input.size() - stream_.avail_in, output.size() - stream_.avail_out};
        if (status == Z_STREAM_END) {
            step.atStreamEnd = true;
            inflateReset(&stream_); // A gzip file may hold several streams.
        } else if (status != Z_OK && status != Z_BUF_ERROR) {
            step.error = stream_.msg != nullptr ? stream_.msg : zError(status);
        }
        return step;
    }

    z_stream stream_{};
};

} // namespace

std::unique_ptr<ByteSource> inflated(std::unique_ptr<ByteSource> source) {
    constexpr unsigned kDeflateWithLargestWindow = 0x78;
    constexpr unsigned kHeaderDivisor = 31;

    auto raw = std::make_unique<PeekableSource>(std::move(source));
    const Bytes header(raw->peek(2));
    if (header.size() == 2 && header.u8(0) == kDeflateWithLargestWindow &&
        header.bigEndian(0, 2) % kHeaderDivisor == 0) {
        return std::make_unique<ZlibSource>(std::move(raw));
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
        return std::make_unique<PeekableSource>(std::make_unique<GzipSource>(std::move(raw)));
    }
    return raw;
}

} // namespace corelane
