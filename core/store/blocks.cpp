#include "core/store/blocks.h"

#include "core/base/bytes.h"

#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <bit>
#include <memory>
#include <vector>

namespace corelane::store {
namespace {

constexpr std::size_t kLargestBlock = std::size_t{1} << 30U;

std::size_t checked(std::size_t status) {
    if (ZSTD_isError(status) != 0) {
        throw std::runtime_error(std::string("cannot compress: ") + ZSTD_getErrorName(status));
    }
    return status;
}

std::size_t contentSize(std::string_view block, std::size_t largest) {
    constexpr std::size_t kFlagsOffset = 4;
    constexpr std::uint8_t kHasChecksum = 0x4;
    const unsigned long long size = ZSTD_getFrameContentSize(block.data(), block.size());
    // The values that stand for an error are the largest of all.
    if (size > largest || (Bytes(block).u8(kFlagsOffset) & kHasChecksum) == 0) {
        throw DamagedData("the header of a block is wrong");
    }
    return size;
}

void decompressInto(std::span<char> bytes, std::string_view block) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
        ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    const std::size_t size =
        ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), block.data(), block.size());
    if (size != bytes.size()) {
        throw DamagedData(ZSTD_getErrorCode(size) == ZSTD_error_checksum_wrong
                              ? "a block does not match its checksum"
                              : "a block cannot be decompressed");
    }
}

void readExactly(ByteSource& source, std::span<char> bytes) {
    if (source.fill(bytes) < bytes.size()) {
        throw DamagedData("it is cut off");
    }
}

} // namespace

std::string compress(std::string_view bytes, Effort effort, std::span<const std::size_t> partEnds) {
    constexpr int kQuickLevel = 3;
    constexpr int kThoroughLevel = 18;
    /// Below this, new statistics cost more than they save.
    constexpr std::size_t kSmallestPart = 200;
    if (bytes.size() > kLargestBlock) {
        throw std::runtime_error("the recording has over 1 GB of names or readings in one block");
    }
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                       ZSTD_freeCCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel,
                                   effort == Effort::Quick ? kQuickLevel : kThoroughLevel));
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
    checked(ZSTD_CCtx_setPledgedSrcSize(context.get(), bytes.size()));

    std::string block(ZSTD_compressBound(bytes.size()) + partEnds.size() * kSmallestPart, '\0');
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    ZSTD_inBuffer input{bytes.data(), 0, 0};
    const auto compressUpTo = [&](std::size_t end, ZSTD_EndDirective directive) {
        input.size = end;
        if (checked(ZSTD_compressStream2(context.get(), &output, &input, directive)) != 0) {
            throw std::logic_error("a block outgrew zstd's bound");
        }
    };
    for (const std::size_t end : partEnds) {
        if (end - input.pos >= kSmallestPart && end < bytes.size()) {
            compressUpTo(end, ZSTD_e_flush);
        }
    }
    compressUpTo(bytes.size(), ZSTD_e_end);
    return block.substr(0, output.pos);
}

std::string decompress(std::string_view block) {
    std::string bytes(contentSize(block, kLargestBlock), '\0');
    decompressInto(bytes, block);
    return bytes;
}

std::string_view decompressBriefly(std::string_view block, std::size_t largest) {
    thread_local std::vector<char> buffer;
    const std::size_t size = contentSize(block, largest);
    buffer.resize(std::max(buffer.size(), size));
    decompressInto(std::span(buffer).first(size), block);
    return {buffer.data(), size};
}

void writeWord(std::ostream& out, std::uint32_t word) {
    const auto bytes = std::bit_cast<std::array<char, sizeof word>>(word);
    out.write(bytes.data(), bytes.size());
}

std::uint32_t readWord(ByteSource& source) {
    std::array<char, sizeof(std::uint32_t)> bytes{};
    readExactly(source, bytes);
    return std::bit_cast<std::uint32_t>(bytes);
}

void writeBlock(std::ostream& out, std::string_view block) {
    writeWord(out, static_cast<std::uint32_t>(block.size()));
    out << block;
}

std::string readBlock(ByteSource& source) {
    // Grows with what is really there, so a false size costs no memory.
    constexpr std::size_t kStep = std::size_t{4} * 1024 * 1024;
    const std::size_t size = readWord(source);
    std::string block;
    while (block.size() < size) {
        const std::size_t known = block.size();
        block.resize(std::min(size, known + kStep));
        readExactly(source, std::span(block).subspan(known));
    }
    return block;
}

} // namespace corelane::store
