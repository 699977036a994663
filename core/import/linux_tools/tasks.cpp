#include "core/import/linux_tools/tasks.h"

namespace corelane::text {

ThreadId Tasks::thread(std::uint64_t tid, std::string_view name) {
    Task& task = tasks_[tid];
    if (!task.thread) {
        task.thread = input_.internThread(tid, {});
    }
    if (!name.empty() && name != task.name) {
        task.name = name;
    }
    return task.thread;
}

/// Gives the pid to every thread on the way, so that a long line of descent is followed once.
std::uint64_t Tasks::resolvePid(std::uint64_t tid) {
    // The way ends at a process, which names itself, or in a ring that reused tids have made.
    std::set<std::uint64_t> passed;
    std::uint64_t pid = tid;
    while (groupOf_.contains(pid) && passed.insert(pid).second) {
        pid = groupOf_[pid];
    }
    for (const std::uint64_t member : passed) {
        groupOf_[member] = pid;
    }
    return pid;
}

void Tasks::finish(std::string_view advice) {
    Catalog& catalog = input_.catalog;
    std::uint64_t guessed = 0;
    for (const auto& [tid, task] : tasks_) {
        const std::uint64_t pid = resolvePid(tid);
        if (!catalog[task.thread].process) {
            catalog.assignProcess(task.thread, catalog.internProcess(static_cast<Pid>(pid)));
            guessed += groupOf_.contains(tid) || tid == 0 ? 0 : 1;
        }
        const ProcessId process = catalog[task.thread].process;
        if (process && (pid == tid || !catalog[process].name)) {
            catalog.nameProcess(process, task.name, NameSource::Kernel);
        }
        catalog.nameThread(task.thread, task.name, NameSource::Label);
        if (groupOf_.contains(tid) && pid == tid) {
            catalog.markMainThread(task.thread);
        }
    }
    for (auto& [owner, spans] : spans_) {
        const auto [thread, kind] = owner;
        spans.sort([](const Span& a, const Span& b) { return a.start < b.start; });
        input_.facts.spans[{.process = processOf(thread), .thread = thread, .kind = kind}] =
            std::move(spans);
    }
    input_.facts.notes.info(
        "process-not-recorded",
        "A thread whose process is not recorded is listed as a process of its own. " +
            std::string(advice),
        guessed);
}

} // namespace corelane::text
