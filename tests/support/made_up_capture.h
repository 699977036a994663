#pragma once

#include "core/analysis/reports/table.h"
#include "core/demo/capture_writer.h"
#include "tests/support/made_up.h"

namespace corelane::test {

inline constexpr std::uint64_t kMainTid = 0x101;
inline constexpr std::uint64_t kWorkerTid = 0x102;
inline constexpr std::uint64_t kDaemonTid = 0x201;
inline constexpr int kDaemonPid = 600;
/// That of core 0. The others follow.
inline constexpr std::uint64_t kIdleTid = 0x60;

/// Added to an event's id.
inline constexpr std::uint32_t kStart = 1;
inline constexpr std::uint32_t kEnd = 2;

/// A made-up kdebug capture of a Mac with cores EEPP and a coprocessor, on which App and a daemon
/// run. No Mac recorded it. Times must be whole microseconds, and the first 0.
class MadeUpCapture {
public:
    using Arguments = std::array<std::uint64_t, 4>;

    /// How a thread leaves its core: the reason bits of the switch, and its state bits after it.
    struct Departure {
        std::uint64_t reason = 0;
        std::uint64_t state = 0x1;
    };

    demo::CaptureSpec spec;

    MadeUpCapture();

    /// Later records are logged at this time, on this CPU, by this thread.
    MadeUpCapture& at(Nanos time, std::uint32_t cpu, std::uint64_t tid);
    MadeUpCapture& at(Nanos time) { return at(time, cpu_, tid_); }
    MadeUpCapture& log(std::uint32_t debugId, Arguments arguments = {});

    /// The switch and its dispatch. The incoming thread logs from then on.
    MadeUpCapture& switchTo(std::uint64_t tid, Departure departure, std::uint64_t priority = 31);
    MadeUpCapture& leaveIdleFor(std::uint64_t tid) { return switchTo(tid, {0, 0x84}); }
    MadeUpCapture& block() { return switchTo(kIdleTid + cpu_, {}, 0); }
    MadeUpCapture& wake(std::uint64_t tid) { return log(0x01400018, {tid, 31}); }

    /// In as many records as it takes, with `lead` in the first arguments of the first.
    MadeUpCapture& text(std::uint32_t id, const std::vector<std::uint64_t>& lead,
                        std::string words);
    /// A header with the id, and its data.
    MadeUpCapture& stack(bool user, const std::vector<std::uint64_t>& words);
    /// The UUID has this byte throughout.
    MadeUpCapture& mapImage(std::uint8_t uuid, std::uint64_t address, const std::string& path = {},
                            std::uint32_t id = 0x1f050000);
    /// A timer's sample of the logging thread, with a period of 1 ms.
    MadeUpCapture& timerSample(const std::vector<std::uint64_t>& userWords);

    /// As version 3.
    std::shared_ptr<const Trace> load(const LoadOptions& options = {}) const;

private:
    Nanos time_{};
    std::uint32_t cpu_ = 0;
    std::uint64_t tid_ = kMainTid;
    std::uint64_t lastString_ = 0;
};

} // namespace corelane::test
