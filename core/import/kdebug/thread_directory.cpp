#include "core/import/kdebug/thread_directory.h"

namespace corelane::kdebug {

ThreadId ThreadDirectory::find(std::uint64_t tid) {
    ThreadId& thread = threads_.ensure(tids_.intern({tid}));
    if (!thread && tid != 0) {
        thread = catalog_.internThread(static_cast<Tid>(tid));
    }
    return thread;
}

ProcessId ThreadDirectory::process(std::uint64_t pid) {
    const bool valid = pid <= static_cast<std::uint64_t>(std::numeric_limits<std::int32_t>::max());
    return valid ? catalog_.internProcess(static_cast<Pid>(pid)) : ProcessId();
}

ProcessId ThreadDirectory::ownerOf(std::uint64_t pid, std::string_view processName) {
    // Thread maps give the kernel's threads launchd's pid.
    return process(pid == 1 && processName == "kernel_task" ? 0 : pid);
}

void ThreadDirectory::describe(ThreadId thread, std::uint64_t pid, std::string_view processName) {
    if (!thread || (catalog_[thread].process && processName.empty())) {
        return;
    }
    if (const ProcessId owner = ownerOf(pid, processName)) {
        catalog_.assignProcess(thread, owner);
        catalog_.nameProcess(owner, processName, NameSource::Kernel);
    }
}

} // namespace corelane::kdebug
