#include "core/base/workers.h"

#include "core/base/chunk_memory.h"
#include "core/base/worker_thread.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

namespace corelane {
namespace {

/// Runs `work` once on each of `workers` threads, this one among them.
void runOnWorkers(std::size_t workers, const std::function<void(std::size_t)>& work) {
    std::list<WorkerThread> others;
    for (std::size_t worker = 1; worker < workers; ++worker) {
        others.emplace_back([&work, worker] { work(worker); });
    }
    work(0);
    for (WorkerThread& other : others) {
        other.finish();
    }
}

class PipelineRun {
public:
    explicit PipelineRun(const Pipeline& pipeline) : pipeline_(pipeline) {}

    void work(std::size_t worker) {
        try {
            while (const std::optional<std::size_t> ticket = produce(worker)) {
                if (pipeline_.transform) {
                    pipeline_.transform(worker);
                }
                if (!waitForTurn(*ticket)) {
                    return;
                }
                pipeline_.consume(worker);
                announce([this] { ++consumed_; });
                mapFreshChunks(); // Here no other worker is waiting for this one.
            }
        } catch (...) {
            announce([this] { failed_ = true; });
            throw;
        }
    }

private:
    std::optional<std::size_t> produce(std::size_t worker) {
        const std::lock_guard lock(produceMutex_);
        if (exhausted_ || failed_) {
            return std::nullopt;
        }
        exhausted_ = true; // Stays set if the producer throws, so nobody calls it again.
        exhausted_ = !pipeline_.produce(worker);
        return exhausted_ ? std::nullopt : std::optional(produced_++);
    }

    bool waitForTurn(std::size_t ticket) {
        const auto isOver = [&] {
            return failed_ || consumed_ == ticket;
        };
        // A turn is short, and waking a thread that sleeps would add a good part of one to each.
        constexpr auto kLongestSpin = std::chrono::microseconds(500);
        const auto start = std::chrono::steady_clock::now();
        while (!isOver() && std::chrono::steady_clock::now() - start < kLongestSpin) {
            std::this_thread::yield();
        }
        std::unique_lock lock(turnMutex_);
        turnChanged_.wait(lock, isOver);
        return !failed_;
    }

    template <class Change>
    void announce(Change change) {
        {
            const std::lock_guard lock(turnMutex_);
            change();
        }
        turnChanged_.notify_all();
    }

    const Pipeline& pipeline_;
    std::mutex produceMutex_;
    std::size_t produced_ = 0;
    bool exhausted_ = false;
    std::mutex turnMutex_;
    std::condition_variable turnChanged_;
    std::atomic<std::size_t> consumed_ = 0;
    std::atomic<bool> failed_ = false;
};

} // namespace

unsigned defaultWorkerCount() {
    return std::max(1U, std::thread::hardware_concurrency());
}

void parallelFor(std::size_t count, unsigned workers,
                 const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    runOnWorkers(std::min<std::size_t>(workers, count), [&](std::size_t) {
        try {
            for (std::size_t i = next++; i < count; i = next++) {
                task(i);
            }
        } catch (...) {
            next = count;
            throw;
        }
    });
}

void runBoth(const std::function<void()>& first, const std::function<void()>& second,
             unsigned workers) {
    parallelFor(2, workers, [&](std::size_t i) { i == 0 ? first() : second(); });
}

void runPipeline(const Pipeline& pipeline, unsigned workers) {
    PipelineRun run(pipeline);
    runOnWorkers(workers, [&run](std::size_t worker) { run.work(worker); });
}

} // namespace corelane
