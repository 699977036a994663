#include "core/base/worker_thread.h"

#include <new>

namespace corelane {

WorkerThread::WorkerThread(std::function<void()> work)
    : task_(std::move(work)), result_(task_.get_future()) {
    const auto run = [](void* task) -> void* {
        (*static_cast<Task*>(task))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kWorkerStackSize);
    const int error = pthread_create(&thread_, &attributes, run, &task_);
    pthread_attr_destroy(&attributes);
    if (error != 0) {
        throw std::bad_alloc();
    }
}

WorkerThread::~WorkerThread() {
    pthread_join(thread_, nullptr);
}

bool WorkerThread::endsWithin(Nanos timeout) const {
    return result_.wait_for(timeout) == std::future_status::ready;
}

} // namespace corelane
