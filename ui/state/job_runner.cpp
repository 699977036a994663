#include "ui/state/job_runner.h"

namespace corelane::ui {

JobRunner::JobRunner(QObject* parent) : QObject(parent) {
    // A second thread lets a new job start while a cancelled one winds down.
    pool_.setMaxThreadCount(2);
}

JobRunner::~JobRunner() {
    cancel();
    pool_.waitForDone();
}

void JobRunner::cancel() {
    if (current_) {
        std::exchange(current_, nullptr)->cancel();
    }
    pool_.clear();
}

void JobRunner::launch(std::function<Delivery(Progress&)> job) {
    cancel();
    current_ = std::make_shared<Progress>();
    pool_.start([this, job = std::move(job), progress = current_] {
        Delivery delivery;
        try {
            delivery = job(*progress);
        } catch (const std::bad_alloc&) {
            delivery = [this] {
                Q_EMIT failed(tr("There is not enough memory."));
            };
        } catch (const std::exception& error) {
            delivery = [this, message = QString::fromUtf8(error.what())] {
                Q_EMIT failed(message);
            };
        }
        const auto finish = [this, delivery = std::move(delivery), progress] {
            if (progress == current_) {
                current_.reset();
                delivery();
            }
        };
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    });
}

} // namespace corelane::ui
