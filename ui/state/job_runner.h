#pragma once

#include "core/base/progress.h"
#include "ui/state/worker_pool.h"

#include <QObject>

#include <functional>
#include <memory>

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

private:
    using Delivery = std::function<void()>;

    void launch(std::function<Delivery(Progress&)> job);

    WorkerPool pool_;
    std::shared_ptr<Progress> current_;
};

} // namespace corelane::ui
