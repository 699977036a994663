#include "ui/state/job_runner.h"

#include "ui/state/headroom.h"

namespace corelane::ui {
namespace {

/// A second thread lets a new job start while a cancelled one winds down.
constexpr std::size_t kMaxJobThreads = 2;

} // namespace

JobRunner::JobRunner(QObject* parent) : QObject(parent) {
    connect(this, &JobRunner::jobEnded, this, &JobRunner::collectEndedJob, Qt::QueuedConnection);
}

JobRunner::~JobRunner() {
    cancel();
    threads_.clear();
}

void JobRunner::cancel() {
    if (current_) {
        std::exchange(current_, nullptr)->cancel();
    }
    waiting_ = nullptr;
}

void JobRunner::launch(Job job) {
    cancel();
    current_ = std::make_shared<Progress>();
    waiting_ = std::move(job);
    startWaitingJob();
}

JobRunner::Delivery JobRunner::outOfMemory() {
    return [this] {
        Q_EMIT failed(outOfMemoryMessage());
        Q_EMIT ranOutOfMemory();
    };
}

void JobRunner::startWaitingJob() {
    if (!waiting_ || threads_.size() == kMaxJobThreads) {
        return;
    }
    const auto slot = threads_.emplace(threads_.end());
    try {
        requireHeadroom();
        slot->emplace([this, job = std::exchange(waiting_, nullptr), progress = current_,
                       slot]() mutable { run(std::exchange(job, nullptr), progress, slot); });
    } catch (const std::bad_alloc&) {
        waiting_ = nullptr;
        threads_.erase(slot);
        QMetaObject::invokeMethod(
            this, [this, progress = current_] { finish(progress, outOfMemory()); },
            Qt::QueuedConnection);
    }
}

void JobRunner::run(Job job, const std::shared_ptr<Progress>& progress,
                    std::list<Slot>::iterator slot) {
    Delivery delivery;
    try {
        delivery = std::exchange(job, nullptr)(*progress);
        requireHeadroom();
    } catch (const std::bad_alloc&) {
        delivery = outOfMemory();
    } catch (const std::exception& error) {
        delivery = [this, message = QString::fromUtf8(error.what())] {
            Q_EMIT failed(message);
        };
    }
    const std::scoped_lock lock(endedMutex_);
    ended_.push_back({slot, progress, std::move(delivery)});
    Q_EMIT jobEnded(QPrivateSignal());
}

void JobRunner::collectEndedJob() {
    std::unique_lock lock(endedMutex_);
    const Ended ended = std::move(ended_.front());
    ended_.pop_front();
    lock.unlock();
    threads_.erase(ended.slot);
    startWaitingJob();
    finish(ended.progress, ended.delivery);
}

void JobRunner::finish(const std::shared_ptr<Progress>& progress, const Delivery& delivery) {
    if (progress == current_) {
        current_.reset();
        delivery();
    }
}

} // namespace corelane::ui
