#pragma once

#include "core/base/progress.h"
#include "core/base/worker_thread.h"

#include <QObject>

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

namespace corelane::ui {

/// Runs work off the window's thread. The latest job wins: starting one cancels the one before,
/// whose result is never delivered.
class JobRunner : public QObject {
    Q_OBJECT

public:
    explicit JobRunner(QObject* parent);
    ~JobRunner() override;

    /// `work(Progress&)` runs in the background and must own what it reads. `deliver` gets its
    /// result on the window's thread. If the work throws, `failed` is emitted in its place.
    template <class Work, class Deliver>
    void start(Work work, Deliver deliver) {
        launch(
            [work = std::move(work), deliver = std::move(deliver)](Progress& progress) -> Delivery {
                return [deliver, result = work(progress)] {
                    deliver(result);
                };
            });
    }

    void cancel();
    bool busy() const { return current_ != nullptr; }
    double fractionDone() const { return current_ ? current_->fraction() : 0; }

Q_SIGNALS:
    void failed(const QString& message);
    /// After `failed`, when that is the cause.
    void ranOutOfMemory();
    /// From the thread of a job.
    void jobEnded(QPrivateSignal);

private:
    using Slot = std::optional<WorkerThread>;
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery(Progress&)>;

    void launch(Job job);
    void startWaitingJob();
    void run(Job job, const std::shared_ptr<Progress>& progress, std::list<Slot>::iterator slot);
    void collectEndedJob();
    void finish(const std::shared_ptr<Progress>& progress, const Delivery& delivery);
    Delivery outOfMemory();

    /// Not a QThreadPool, which keeps a job waiting for ever when it cannot start a thread.
    std::list<Slot> threads_;
    struct Ended {
        std::list<Slot>::iterator slot;
        std::shared_ptr<Progress> progress;
        Delivery delivery;
    };
    /// Results come through here, and not with the signal, so that ThreadSanitizer sees the lock.
    std::list<Ended> ended_;
    std::mutex endedMutex_;
    Job waiting_;
    std::shared_ptr<Progress> current_;
};

} // namespace corelane::ui
