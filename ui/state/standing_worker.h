#pragma once

#include "core/base/worker_thread.h"

#include <QThreadPool>

namespace corelane::ui {

/// One thread, with the stack that `core` expects. It starts at once and stays: later there may be
/// no memory for it, and QThreadPool would then keep its work waiting for ever.
class StandingWorker : public QThreadPool {
public:
    StandingWorker() {
        setStackSize(kWorkerStackSize);
        setMaxThreadCount(1);
        setExpiryTimeout(-1);
        start([] {});
    }
};

} // namespace corelane::ui
