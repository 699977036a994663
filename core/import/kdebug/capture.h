#pragma once

#include "core/base/bytes.h"
#include "core/import/kdebug/thread_directory.h"
#include "core/import/stream_input.h"

namespace corelane::kdebug {

/// What every reader of a file of events fills in.
class Capture {
public:
    explicit Capture(const StreamInput& input);

    Facts& facts;
    ThreadDirectory threads;
    Catalog& catalog;
    RecordingInfo& info;

    static std::uint16_t cpuOf(std::uint64_t number) {
        return number < Catalog::kMaxCores ? static_cast<std::uint16_t>(number) : RawEvent::kNoCpu;
    }

    void add(RawEvent event, std::uint64_t tid, std::uint64_t cpu) {
        event.thread = threads[tid];
        event.cpu = cpuOf(cpu);
        facts.raw.events.append(event);
        ++facts.rows;
    }

    /// For formats that repeat the thread's process in every row.
    void describeLastThread(std::uint64_t pid, std::string_view processName);

    /// `name` is the kernel's for the CPU: "AP-E", "AP-P", or just "AP".
    void describeCore(std::uint64_t number, std::string_view name);

    /// Counts a row that cannot be read.
    void skipRow(std::uint64_t lineNumber);

    void markCutOff(const std::string& cause);
    [[noreturn]] void refuse(const std::string& cause) const;

    /// Throws InputError when no row could be read.
    void finish();

private:
    PeekableSource& source_;
    IdVector<ThreadId, std::string> lastProcessNames_;
    std::uint64_t skipped_ = 0;
    std::uint64_t firstSkipped_ = 0;
};

} // namespace corelane::kdebug
