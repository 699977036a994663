#include "tests/bench/raw_events.h"

#include "core/demo/capture_writer.h"

#include <algorithm>
#include <fstream>
#include <random>

namespace corelane::bench {
namespace {

constexpr std::uint32_t kTracedCores = 12;
constexpr std::uint64_t kSwitchingThreads = 2000;
constexpr std::uint64_t kThreadsPerProcess = 10;
constexpr std::uint64_t kFirstTid = 0x1000;

int pidOf(std::uint64_t tid) {
    return static_cast<int>(100 + (tid - kFirstTid) / kThreadsPerProcess);
}

/// One turn of a thread on a core, with the kinds of event in about the shares of a real capture.
class Machine {
public:
    Machine() {
        for (std::uint32_t core = 0; core < kTracedCores; ++core) {
            running_[core] = kFirstTid + core;
        }
    }

    void addTurn(std::vector<demo::Record>& records) {
        const auto core = static_cast<std::uint32_t>(random_() % kTracedCores);
        const auto log = [&](std::uint32_t id, std::array<std::uint64_t, 4> arguments) {
            ticks_ += 1 + random_() % 30;
            records.push_back({ticks_, core, running_[core], id, arguments});
        };
        const std::uint64_t tid = running_[core];
        const auto pid = static_cast<std::uint64_t>(pidOf(tid));
        const auto call = static_cast<std::uint32_t>(0x040c0000 + 4 * (3 + random_() % 5));
        log(call | 1U, {3, 0x1000, 512});
        log(0x01300009, {0, random_() << 14U});
        log(0x0130000a, {0, 0, 0, 1});
        log(call | 2U, {0, 512, 0, pid});
        log(0x01050001, {0, 0, 1, 2});
        log(0x01090004, {random_()});
        log(0x01050002, {});
        std::uint64_t next = tid;
        while (std::ranges::count(running_, next) > 0) {
            next = kFirstTid + random_() % kSwitchingThreads;
        }
        log(0x0109001c, {random_(), random_()});
        log(0x01400018, {next, 31});
        log(0x01400060, {next, ~std::uint64_t{0}, core});
        log(0x0140003c, {});
        log(0x01400008, {0, next, 31, 31});
        running_[core] = next;
        log(0x01400080, {tid, 0, 1, 4});
    }

private:
    std::minstd_rand random_;
    std::array<std::uint64_t, kTracedCores> running_{};
    std::uint64_t ticks_ = 1'000'000;
};

} // namespace

void writeRawEvents(const std::filesystem::path& file, std::uint64_t count) {
    demo::CaptureSpec spec;
    for (std::uint64_t tid = kFirstTid; tid < kFirstTid + kSwitchingThreads; ++tid) {
        spec.threads.push_back({tid, pidOf(tid), "process " + std::to_string(pidOf(tid))});
    }
    std::ofstream out(file, std::ios::binary);
    out << demo::captureVersion2(spec);
    Machine machine;
    std::vector<demo::Record> records;
    for (std::uint64_t written = 0; written < count; written += records.size()) {
        records.clear();
        machine.addTurn(records);
        out << demo::recordBytes(records);
    }
    if (!out.flush()) {
        throw std::runtime_error("cannot write " + file.string());
    }
}

} // namespace corelane::bench
