// A program with one planted slowdown, for the tests to record with a real profiler.
// Usage: corelane-planted lock | polling | busy

#include <chrono>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <thread>

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

void spinUntil(Clock::time_point end) {
    while (Clock::now() < end) {
    }
}

/// Two threads work for 2 s. The main thread keeps their mutex for `held` after the first 0.6 s.
void work(Clock::duration held) {
    std::mutex mutex;
    const auto worker = [&mutex, end = Clock::now() + 2s] {
        while (Clock::now() < end) {
            mutex.lock();
            mutex.unlock();
            spinUntil(Clock::now() + 2ms);
        }
    };
    std::thread first(worker);
    std::thread second(worker);
    std::this_thread::sleep_for(600ms);
    mutex.lock();
    std::this_thread::sleep_for(held);
    mutex.unlock();
    first.join();
    second.join();
}

void sleepInSteps() {
    for (const Clock::time_point end = Clock::now() + 3s; Clock::now() < end;) {
        std::this_thread::sleep_for(1ms);
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view fault = argc == 2 ? argv[1] : "";
    if (fault == "lock" || fault == "busy") {
        work(fault == "lock" ? 800ms : 0ms);
    } else if (fault == "polling") {
        sleepInSteps();
    } else {
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
