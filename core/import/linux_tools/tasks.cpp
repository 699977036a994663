#include "core/import/linux_tools/tasks.h"

namespace corelane::text {

Tasks::Key Tasks::keyOf(std::uint64_t tid) const {
    const auto reused = generations_.find(tid);
    return {tid, reused == generations_.end() ? 0 : reused->second};
}

ThreadId Tasks::thread(std::uint64_t tid, std::string_view name) {
    const Key key = keyOf(tid);
    Task& task = tasks_[key];
    if (!task.thread) {
        task.thread = key.generation == 0 ? input_.internThread(tid, {}) : input_.addThread(tid);
    }
    if (!name.empty() && name != task.name) {
        task.name = name;
    }
    return task.thread;
}

void Tasks::begin(std::uint64_t tid, std::optional<Nanos> time) {
    if (tasks_[keyOf(tid)].hasEnded) {
        ++generations_[tid];
    }
    std::optional<Nanos>& start = tasks_[keyOf(tid)].lifetime.start;
    start = start ? start : time;
}

void Tasks::end(std::uint64_t tid, std::optional<Nanos> time) {
    Task& task = tasks_[keyOf(tid)];
    task.hasEnded = true;
    task.lifetime.end = time;
}

/// Tells every thread on the way, so that a long line of descent is followed once.
Tasks::Key Tasks::leaderOf(Key member) {
    // The way ends at a process, which names itself, or in a ring that unseen reuse has made.
    std::set<Key> passed;
    Key leader = member;
    for (auto task = tasks_.find(leader);
         task != tasks_.end() && task->second.group && passed.insert(leader).second;
         task = tasks_.find(leader)) {
        leader = task->second.group.value_or(leader);
    }
    for (const Key key : passed) {
        tasks_[key].group = leader;
    }
    return leader;
}

/// By leader. The first process with a pid in this file is the first with it in any other.
std::map<Tasks::Key, ProcessId> Tasks::internProcesses() {
    Catalog& catalog = input_.catalog;
    std::map<Key, ProcessId> processes;
    for (const auto& [key, task] : tasks_) {
        if (task.thread && !catalog[task.thread].process) {
            processes.try_emplace(leaderOf(key));
        }
    }
    std::map<std::uint64_t, std::size_t> counts;
    for (auto& [leader, process] : processes) {
        const auto pid = static_cast<Pid>(leader.tid);
        const std::span<const ProcessId> known = catalog.processesWith(pid);
        const std::size_t earlier = counts[leader.tid]++;
        process = earlier < known.size() ? known[earlier] : catalog.addProcess(pid);
    }
    return processes;
}

/// A process lasts from the start of its first thread until the last has ended.
void Tasks::addLifetimes() {
    Lifetimes& lifetimes = input_.facts.lifetimes;
    std::set<ProcessId> alive;
    std::map<ProcessId, std::optional<Nanos>> lastEnds;
    for (const auto& [key, task] : tasks_) {
        const ProcessId process = task.thread ? processOf(task.thread) : ProcessId();
        if (process && leaderOf(key) == key && (task.lifetime.start || task.lifetime.end)) {
            lifetimes[process] = task.lifetime;
        }
        lastEnds[process] = std::max(lastEnds[process], task.lifetime.end);
        if (!task.hasEnded) {
            alive.insert(process);
        }
    }
    for (auto& [process, lifetime] : lifetimes) {
        lifetime.end = alive.contains(process) ? std::nullopt : lastEnds[process];
    }
}

void Tasks::finish(std::string_view advice) {
    Catalog& catalog = input_.catalog;
    const std::map<Key, ProcessId> processes = internProcesses();
    std::uint64_t guessed = 0;
    for (const auto& [key, task] : tasks_) {
        if (!task.thread) {
            continue;
        }
        const Key leader = leaderOf(key);
        if (!catalog[task.thread].process) {
            catalog.moveThread(task.thread, processes.at(leader));
            guessed += task.group || key.tid == 0 ? 0 : 1;
        }
        const ProcessId process = catalog[task.thread].process;
        if (leader == key || !catalog[process].name) {
            catalog.nameProcess(process, task.name, NameSource::Kernel);
        }
        catalog.nameThread(task.thread, task.name, NameSource::Label);
        if (task.group && leader == key) {
            catalog.markMainThread(task.thread);
        }
    }
    addLifetimes();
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
