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

std::uint64_t Tasks::pidOf(std::uint64_t tid) const {
    // Reused tids could make a ring.
    for (std::size_t steps = 0; steps < groupOf_.size(); ++steps) {
        const auto group = groupOf_.find(tid);
        if (group == groupOf_.end() || group->second == tid) {
            break;
        }
        tid = group->second;
    }
    return tid;
}

void Tasks::finish(std::string_view advice) {
    Catalog& catalog = input_.catalog;
    std::uint64_t guessed = 0;
    for (const auto& [tid, task] : tasks_) {
        const std::uint64_t pid = pidOf(tid);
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
