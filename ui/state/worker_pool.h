#pragma once

#include "core/base/worker_thread.h"

#include <QThreadPool>

namespace corelane::ui {

/// A pool whose threads have the stack that `core` expects.
class WorkerPool : public QThreadPool {
public:
    WorkerPool() { setStackSize(kWorkerStackSize); }
};

} // namespace corelane::ui
