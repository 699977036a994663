#include "core/import/kdebug/record_reader.h"

#include "core/base/workers.h"
#include "core/import/kdebug/event_ids.h"

#include <fmt/format.h>

namespace corelane::kdebug {
namespace {

/// Stays in a core's own cache.
constexpr std::size_t kBatchSize = 4096 * kRecordSize;

// The fields of a record.
constexpr std::size_t kTime = 0;
constexpr std::size_t kArguments = 8;
constexpr std::size_t kTid = 40;
constexpr std::size_t kDebugId = 48;
constexpr std::size_t kCpu = 52;
constexpr std::size_t kUnused = 56;

} // namespace

std::uint64_t RecordReader::read(ByteSource& source, std::uint64_t size) {
    std::uint64_t done = 0;
    bool hasEnded = false;
    Pipeline pipeline;
    pipeline.produce = [&](std::size_t worker) {
        if (hasEnded || done == size) {
            return false;
        }
        Batch& batch = batches_[worker];
        const auto wanted =
            static_cast<std::size_t>(std::min<std::uint64_t>(size - done, kBatchSize));
        batch.bytes.resize(kBatchSize);
        batch.size = source.fill(std::span(batch.bytes).first(wanted));
        done += batch.size;
        hasEnded = batch.size < wanted;
        return true;
    };
    pipeline.consume = [this](std::size_t worker) {
        add(batches_[worker]);
    };
    runPipeline(pipeline, size > 2 * kBatchSize ? static_cast<unsigned>(batches_.size()) : 1);

    if (hasEnded && (size != kToTheEnd || done % kRecordSize != 0)) {
        throw DamagedData("it ends in the middle of its events");
    }
    return done;
}

void RecordReader::add(const Batch& batch) {
    Column<RawEvent>& events = capture_.facts.raw.events;
    const std::size_t before = events.size();
    bool isSorted = events.empty() || capture_.facts.raw.isKnownToBeSorted;
    std::uint64_t withoutCpu = 0;
    for (std::size_t at = 0; at + kRecordSize <= batch.size; at += kRecordSize) {
        const Bytes record({&batch.bytes[at], kRecordSize});
        if (!isEvent(record, events.empty())) {
            ++skipped_;
            continue;
        }
        const std::uint64_t time = record.u64(kTime);
        isSorted = isSorted && std::exchange(lastTime_, time) <= time;
        const ThreadId thread = capture_.threads[record.u64(kTid)];
        const std::uint16_t cpu = Capture::cpuOf(record.u32(kCpu));
        withoutCpu += cpu == RawEvent::kNoCpu ? 1 : 0;
        events.appendResultOf([&] {
            return RawEvent{.time = Nanos(time),
                            .arg1 = record.u64(kArguments),
                            .arg2 = record.u64(kArguments + 8),
                            .arg3 = record.u64(kArguments + 16),
                            .arg4 = record.u64(kArguments + 24),
                            .debugId = record.u32(kDebugId),
                            .thread = thread,
                            .cpu = cpu};
        });
    }
    capture_.facts.rows += events.size() - before;
    capture_.facts.raw.isKnownToBeSorted = isSorted;
    capture_.facts.notes.warn(
        "impossible-cpu",
        fmt::format("A CPU number above {} is taken for unknown.", Catalog::kMaxCores - 1),
        withoutCpu);
}

inline bool RecordReader::isEvent(Bytes record, bool isFirst) const {
    if (isFirst && checksWidth_) {
        // A wide record ends in a CPU number and a zero.
        requireWide(record.u64(kUnused) == 0 && record.u32(kCpu) < Catalog::kMaxCores);
    }
    // A stream from a device opens with a few records whose time is later than what follows.
    const bool isPreamble = isFirst && record.u64(kTid) == 0 &&
                            RawEvent{.debugId = record.u32(kDebugId)}.eventClass() == kKperfClass;
    return !isPreamble && Nanos(record.u64(kTime)) > 0ns;
}

void RecordReader::requireWide(bool isWide) const {
    if (!isWide) {
        capture_.refuse("a kdebug capture with the 32-byte records of a 32-bit kernel, which "
                        "Corelane does not read");
    }
}

} // namespace corelane::kdebug
