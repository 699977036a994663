#include "core/import/kdebug/capture_maps.h"
#include "core/import/kdebug/formats.h"
#include "core/import/kdebug/record_reader.h"

#include <fmt/format.h>

namespace corelane::kdebug {
namespace {

constexpr std::uint32_t kVersion1 = 0x55aa0101;
constexpr std::uint32_t kVersion2 = 0x55aa0200;
constexpr std::uint32_t kVersion3 = 0x55aa0300;
constexpr std::uint32_t kEarlyVersion3 = 0x00001000;

constexpr std::size_t kPageSize = 4096;
constexpr std::size_t kVersion1HeaderSize = 24;
constexpr std::size_t kVersion2HeaderSize = 0x120;
constexpr std::size_t kVersion3HeaderSize = 56;
constexpr std::uint32_t kWideRecordsFlag = 1;
constexpr std::uint64_t kLargestPart = std::uint64_t{256} * 1024 * 1024;

enum class Chunk : std::uint32_t {
    CpuMap = 0x1c00,
    ThreadMap = 0x1d00,
    Events = 0x1e00,
    CompressedEvents = 0x1f00,
    MoreCompressedEvents = 0x51f6,
    Stackshot = 0x8002,
    TraceCodes = 0x800f,
    Machine = 0x8c00
};

class RawReader {
public:
    explicit RawReader(const StreamInput& input)
        : source_(input.source), capture_(input), records_(capture_, input.workers) {
        capture_.facts.raw.timesAreTicks = true;
    }

    void read() {
        const std::uint32_t magic = Bytes(source_.peek(sizeof magic)).u32(0);
        try {
            if (magic == kVersion1) {
                readVersion1();
            } else if (magic == kVersion2) {
                readVersion2();
            } else {
                readVersion3();
            }
        } catch (const DamagedData& error) {
            if (capture_.facts.rows == 0) {
                capture_.refuse(std::string("a kdebug capture that is cut off or damaged: ") +
                                error.what());
            }
            capture_.markCutOff(error.what());
        }
        capture_.facts.notes.info("empty-record",
                                  "A record with no time, or from the stream's preamble, is no "
                                  "event and was skipped.",
                                  records_.skipped());
        capture_.finish();
    }

private:
    void readVersion1() {
        constexpr std::size_t kCpuEntrySize = 16;
        const std::string header = take(kVersion1HeaderSize, "header");
        readThreadMap(Bytes(take(Bytes(header).u32(4) * kThreadEntrySize, "thread map")), capture_);
        const std::string padding = take(distanceTo(kPageSize), "header");
        const Bytes rest(padding);
        if (rest.size() >= kCpuMapHeaderSize && rest.u32(0) == kVersion1) {
            const std::uint64_t size = kCpuMapHeaderSize + rest.u32(4) * kCpuEntrySize;
            const std::string map =
                padding + take(size - std::min<std::uint64_t>(size, rest.size()), "CPU map");
            readCpuMap(Bytes(map).slice(0, size), capture_);
            skip(distanceTo(kPageSize));
        }
        records_.checkWidth();
        readRecords(RecordReader::kToTheEnd);
    }

    void readVersion2() {
        const std::string bytes = take(kVersion2HeaderSize, "header");
        const Bytes header(bytes);
        records_.requireWide((header.u32(20) & kWideRecordsFlag) != 0);
        capture_.facts.raw.tickRate = TickRate::perSecond(header.u64(24));
        readThreadMap(Bytes(take(header.u32(4) * kThreadEntrySize, "thread map")), capture_);
        skip(distanceTo(kPageSize));
        readRecords(RecordReader::kToTheEnd);
    }

    void readVersion3() {
        constexpr std::size_t kChunkAlignment = 8;
        const std::string bytes = take(kVersion3HeaderSize, "header");
        const Bytes header(bytes);
        records_.requireWide((header.u32(52) & kWideRecordsFlag) != 0);
        capture_.facts.raw.tickRate = TickRate::ofFraction(header.u32(16), header.u32(20));

        std::array<char, 16> chunkHeader{};
        bool hasEvents = false;
        while (const std::size_t size = fill(chunkHeader)) {
            if (size < chunkHeader.size()) {
                throw DamagedData("it ends inside the header of a chunk");
            }
            const Bytes chunk({chunkHeader.data(), size});
            const auto tag = static_cast<Chunk>(chunk.u32(0));
            hasEvents = hasEvents || tag == Chunk::Events;
            readChunk(tag, chunk.u64(8));
            // The last chunk may lack its padding.
            fill(std::span(chunkHeader).first(distanceTo(kChunkAlignment)));
        }
        if (!hasEvents) {
            refuseCompressed();
        }
        addTraceCodes(traceCodes_, capture_.catalog.strings, capture_.facts.raw.names);
    }

    void readChunk(Chunk tag, std::uint64_t size) {
        constexpr std::uint64_t kFutureTimeSize = 8;
        switch (tag) {
        case Chunk::Events:
            if (size < kFutureTimeSize || (size - kFutureTimeSize) % kRecordSize != 0) {
                throw DamagedData("a chunk of events does not hold whole records");
            }
            skip(kFutureTimeSize);
            return readRecords(size - kFutureTimeSize);
        case Chunk::CompressedEvents:
        case Chunk::MoreCompressedEvents:
            refuseCompressed();
        case Chunk::ThreadMap:
            return readDescription(size, "thread map", readThreadMap);
        case Chunk::CpuMap:
            return readDescription(size, "CPU map", readCpuMap);
        case Chunk::Machine:
            return readDescription(size, "description of the machine", readMachinePlist);
        case Chunk::Stackshot:
            return readDescription(size, "stackshot", readStackshot);
        case Chunk::TraceCodes:
            traceCodes_ += Bytes(take(size, "trace codes")).text();
            return;
        }
        skip(size);
        capture_.facts.notes.info("unused-chunk",
                                  "A chunk of the capture holds no events, and is not used.");
    }

    /// The events are worth having without it.
    void readDescription(std::uint64_t size, std::string_view what,
                         void (*parse)(Bytes, Capture&)) {
        const std::string bytes = take(size, what);
        try {
            parse(Bytes(bytes), capture_);
        } catch (const DamagedData& error) {
            capture_.facts.notes.warn("damaged-chunk",
                                      fmt::format("{}: its {} cannot be read: {}.",
                                                  capture_.facts.file, what, error.what()));
        }
    }

    void readRecords(std::uint64_t size) { position_ += records_.read(source_, size); }

    [[noreturn]] void refuseCompressed() const {
        capture_.refuse("a compressed ktrace file, or one without events. Its compression is not "
                        "documented. " +
                        convertAdvice());
    }

    std::size_t distanceTo(std::size_t alignment) const {
        return (alignment - position_ % alignment) % alignment;
    }

    std::size_t fill(std::span<char> bytes) {
        const std::size_t got = source_.fill(bytes);
        position_ += got;
        return got;
    }

    /// Grows with what is really there, so a false size costs no memory.
    std::string take(std::uint64_t size, std::string_view what) {
        if (size > kLargestPart) {
            throw DamagedData(fmt::format("its {} claims to be over 256 MB", what));
        }
        std::string bytes;
        while (bytes.size() < size) {
            const std::size_t wanted = std::min<std::size_t>(size - bytes.size(), buffer_.size());
            if (fill(std::span(buffer_).first(wanted)) < wanted) {
                throw DamagedData(fmt::format("it ends inside its {}", what));
            }
            bytes.append(buffer_.data(), wanted);
        }
        return bytes;
    }

    void skip(std::uint64_t size) {
        while (size > 0) {
            size -=
                take(std::min<std::uint64_t>(size, buffer_.size()), "padding or an unused chunk")
                    .size();
        }
    }

    PeekableSource& source_;
    Capture capture_;
    RecordReader records_;
    std::vector<char> buffer_ = std::vector<char>(kPageSize * kRecordSize);
    std::string traceCodes_;
    std::uint64_t position_ = 0;
};

} // namespace

bool isRawCapture(std::string_view head) {
    const Bytes bytes(head);
    const std::uint32_t magic = bytes.size() >= sizeof magic ? bytes.u32(0) : 0;
    // The early magic is too plain to go by alone, so the header must also have a timebase.
    const bool isEarly = magic == kEarlyVersion3 && bytes.size() >= kVersion3HeaderSize &&
                         TickRate::ofFraction(bytes.u32(16), bytes.u32(20));
    return magic == kVersion1 || magic == kVersion2 || magic == kVersion3 || isEarly;
}

void readRawCapture(const StreamInput& input) {
    RawReader(input).read();
}

} // namespace corelane::kdebug
