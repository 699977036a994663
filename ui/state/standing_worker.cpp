#include "ui/state/standing_worker.h"

namespace corelane::ui {

StandingWorker::StandingWorker() : thread_([this] { serve(); }) {}

StandingWorker::~StandingWorker() {
    const std::scoped_lock lock(mutex_);
    isStopping_ = true;
    changed_.notify_one();
}

std::future<void> StandingWorker::start(std::function<void()> task) {
    std::unique_lock lock(mutex_);
    std::future<void> result = tasks_.emplace_back(std::move(task)).get_future();
    lock.unlock();
    changed_.notify_one();
    return result;
}

bool StandingWorker::takeBack() {
    const std::scoped_lock lock(mutex_);
    const bool hadTasks = !tasks_.empty();
    tasks_.clear();
    return hadTasks;
}

void StandingWorker::serve() {
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return isStopping_ || !tasks_.empty(); });
        if (tasks_.empty()) {
            return;
        }
        std::packaged_task<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
    }
}

} // namespace corelane::ui
