#include "tests/bench/crowds.h"

#include <fmt/format.h>

namespace corelane::bench {

constexpr std::uint64_t kFirstPid = 1000;

void writeCrowdedPowermetrics(std::FILE* out, std::uint64_t processes) {
    fmt::print(out, "Machine model: Mac14,2\nOS version: 24D60\n");
    for (int second = 10; second < 20; ++second) {
        fmt::print(out,
                   "\n*** Sampled system activity (Mon Mar  2 10:00:{} 2026 +0000) (1000.00ms "
                   "elapsed) ***\n\n*** Running tasks ***\n\n"
                   "Name                               ID     CPU ms/s  User%  "
                   "Deadlines (<2 ms, 2-5 ms)  Wakeups (Intr, Pkg idle)\n",
                   second);
        for (std::uint64_t pid = kFirstPid; pid < kFirstPid + processes; ++pid) {
            fmt::print(out,
                       "task{:<31}{:<7}1.00      80.00  0.00    0.00               {:<8.2f}1.00\n",
                       pid, pid, pid % 10 == 0 ? 400.0 : 4.0);
        }
    }
}

void writeCrowdedStrace(std::FILE* out, std::uint64_t processes) {
    constexpr std::uint64_t kCallsOfEach = 20;
    for (std::uint64_t call = 0; call < processes * kCallsOfEach; ++call) {
        const std::uint64_t pid = kFirstPid + call / kCallsOfEach;
        const std::uint64_t milliseconds = 2 * call;
        fmt::print(out, "{} {}.{:03}000 {} = 0 <0.001000>\n", pid,
                   1'700'000'000 + milliseconds / 1000, milliseconds % 1000,
                   call % kCallsOfEach == 0 ? R"(execve("./cc", ["cc"], 0x1000 /* 1 var */))"
                                            : "close(3)");
    }
}

} // namespace corelane::bench
