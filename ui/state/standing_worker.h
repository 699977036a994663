#pragma once

#include "core/base/worker_thread.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace corelane::ui {

/// One thread that does tasks in turn. It starts at once and stays, since later there may be no
/// memory for it. Not a QThreadPool, whose locks ThreadSanitizer cannot see.
class StandingWorker {
public:
    StandingWorker();
    /// Waits for every task.
    ~StandingWorker();
    StandingWorker(const StandingWorker&) = delete;
    StandingWorker& operator=(const StandingWorker&) = delete;

    std::future<void> start(std::function<void()> task);
    /// Drops the tasks that have not begun. False when there are none.
    bool takeBack();

private:
    void serve();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::packaged_task<void()>> tasks_;
    bool isStopping_ = false;
    WorkerThread thread_;
};

} // namespace corelane::ui
