// A program with one planted slowdown, for the tests to record with a real profiler.
// Usage: corelane-planted lock | polling | busy | rivals | stubborn

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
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

/// After 0.7 s, other processes want every core twice over for 1.2 s.
void startRivals() {
    const Clock::time_point start = Clock::now() + 700ms;
    for (unsigned i = 0; i < 2 * std::thread::hardware_concurrency(); ++i) {
        if (fork() == 0) {
            std::this_thread::sleep_until(start);
            spinUntil(start + 1200ms);
            std::_Exit(EXIT_SUCCESS);
        }
    }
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
    } else if (fault == "rivals") {
        startRivals();
        work(0ms);
        while (wait(nullptr) > 0) {
        }
    } else if (fault == "stubborn") {
        std::signal(SIGTERM, SIG_IGN);
        spinUntil(Clock::now() + 120s);
    } else {
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
