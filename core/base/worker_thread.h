#pragma once

#include "core/base/time.h"

#include <pthread.h>

#include <cstddef>
#include <functional>
#include <future>

namespace corelane {

/// The stack of every thread that Corelane starts, which is what a main thread has on Linux and
/// macOS. Left to itself, macOS gives other threads 512 KB, too little for a deeply nested name.
inline constexpr std::size_t kWorkerStackSize = std::size_t{8} * 1024 * 1024;

/// Runs work on a thread with kWorkerStackSize, which std::thread cannot ask for. The destructor
/// waits for the work, so no thread outlives an exception.
class WorkerThread {
public:
    /// Throws std::bad_alloc when the system has no thread to give: it is the stack that runs out.
    explicit WorkerThread(std::function<void()> work);
    ~WorkerThread();
    WorkerThread(const WorkerThread&) = delete;
    WorkerThread& operator=(const WorkerThread&) = delete;

    bool endsWithin(Nanos timeout) const;

    /// Waits for the work, and rethrows its exception. Call it at most once.
    void finish() { result_.get(); }

private:
    using Task = std::packaged_task<void()>;

    Task task_;
    std::future<void> result_;
    pthread_t thread_{};
};

} // namespace corelane
