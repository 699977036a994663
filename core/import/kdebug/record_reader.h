#pragma once

#include "core/import/kdebug/capture.h"

namespace corelane::kdebug {

inline constexpr std::size_t kRecordSize = 64;

/// Turns the kernel's binary records into events. One core reads while another converts.
class RecordReader {
public:
    static constexpr std::uint64_t kToTheEnd = ~std::uint64_t{0};

    RecordReader(Capture& capture, unsigned workers)
        : capture_(capture), batches_(std::min(workers, kMaxWorkers)) {}

    /// Reads that many bytes of records, and returns how many it did. Throws DamagedData, after
    /// adding the whole ones, when the source ends too soon.
    std::uint64_t read(ByteSource& source, std::uint64_t size);

    /// For a file whose header does not say how wide its records are: has the first one checked.
    void checkWidth() { checksWidth_ = true; }
    void requireWide(bool isWide) const;

    /// The records that were no events.
    std::uint64_t skipped() const { return skipped_; }

private:
    static constexpr unsigned kMaxWorkers = 4;

    struct alignas(128) Batch {
        std::vector<char> bytes;
        std::size_t size = 0;
    };

    void add(const Batch& batch);
    bool isEvent(Bytes record, bool isFirst) const;

    Capture& capture_;
    std::vector<Batch> batches_;
    std::uint64_t skipped_ = 0;
    std::uint64_t lastTime_ = 0;
    bool checksWidth_ = false;
};

} // namespace corelane::kdebug
