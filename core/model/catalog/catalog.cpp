#include "core/model/catalog/catalog.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {

Catalog::Catalog(IdVector<ProcessId, Process> processes, IdVector<ThreadId, Thread> threads,
                 IdVector<CoreId, Core> cores)
    : processes_(std::move(processes)), threads_(std::move(threads)), cores_(std::move(cores)) {
    for (const ProcessId id : processes_.ids()) {
        processIds_[processes_[id].pid].push_back(id);
    }
    for (const ThreadId id : threads_.ids()) {
        threadIds_.emplace(std::pair(threads_[id].tid, threads_[id].process), id);
    }
}

ProcessId Catalog::internProcess(Pid pid) {
    const std::span<const ProcessId> known = processesWith(pid);
    return known.empty() ? addProcess(pid) : known.back();
}

ProcessId Catalog::addProcess(Pid pid) {
    return processIds_[pid].emplace_back(processes_.add({.pid = pid}));
}

std::span<const ProcessId> Catalog::processesWith(Pid pid) const {
    const auto found = processIds_.find(pid);
    return found == processIds_.end() ? std::span<const ProcessId>() : found->second;
}

std::size_t Catalog::generationOf(ProcessId id) const {
    const std::span<const ProcessId> holders = processesWith(processes_[id].pid);
    return static_cast<std::size_t>(std::ranges::lower_bound(holders, id) - holders.begin());
}

ThreadId Catalog::internThread(Tid tid, ProcessId process) {
    ThreadId& id = threadIds_[{tid, process}];
    if (!id) {
        id = threads_.add({.tid = tid, .process = process});
    }
    return id;
}

ThreadId Catalog::internThread(Tid tid) {
    const auto first = threadIds_.lower_bound({tid, ProcessId(0)});
    const bool known = first != threadIds_.end() && first->first.first == tid;
    return known ? first->second : internThread(tid, ProcessId());
}

void Catalog::assignProcess(ThreadId id, ProcessId process) {
    Thread& thread = threads_[id];
    if (!thread.process && threadIds_.try_emplace({thread.tid, process}, id).second) {
        threadIds_.erase({thread.tid, ProcessId()});
        thread.process = process;
    }
}

void Catalog::moveThread(ThreadId id, ProcessId process) {
    Thread& thread = threads_[id];
    const auto old = threadIds_.find({thread.tid, thread.process});
    if (old != threadIds_.end() && old->second == id) {
        threadIds_.erase(old);
    }
    thread.process = process;
    threadIds_.try_emplace({thread.tid, process}, id);
}

void Catalog::markIdleThread(ThreadId id, CoreId core) {
    if (!std::exchange(threads_[id].isIdle, true)) {
        assignProcess(id, internProcess(kKernelPid));
        nameThread(id, fmt::format("idle #{}", core.index()), NameSource::Kernel);
    }
}

CoreId Catalog::internCore(std::uint64_t number) {
    if (number >= kMaxCores) {
        refusedCore = true;
        return {};
    }
    cores_.ensure(CoreId(number));
    return CoreId(number);
}

void Catalog::nameProcess(ProcessId id, std::string_view name, NameSource source) {
    // Of two equally good names the later wins: a process changes its name at exec.
    Process& process = processes_[id];
    if (!name.empty() && source >= process.nameSource) {
        process.name = strings.intern(name);
        process.nameSource = source;
    }
}

void Catalog::nameThread(ThreadId id, std::string_view name, NameSource source) {
    Thread& thread = threads_[id];
    const bool inKernel = thread.process && processes_[thread.process].pid == kKernelPid;
    thread.isIdle = thread.isIdle || (inKernel && name.starts_with("idle #"));
    thread.isMain = thread.isMain || name == "Main Thread";
    if (!name.empty() && source >= thread.nameSource) {
        thread.name = strings.intern(name);
        thread.nameSource = source;
    }
}

void Catalog::setCoreKind(CoreId id, const CoreKind& kind, Certainty certainty) {
    if (kind.known() && certainty > cores_[id].kindCertainty) {
        cores_[id] = {kind, certainty};
    }
}

std::string Catalog::nameOf(ProcessId id) const {
    if (!id) {
        return "unknown process";
    }
    const Process& process = processes_[id];
    return process.name ? std::string(strings[process.name])
                        : fmt::format("Process {}", numberOf(process.pid));
}

std::string Catalog::nameOf(ThreadId id) const {
    if (!id) {
        return "an unnamed thread";
    }
    // Instruments labels a nameless thread with its process's name, which tells no two apart.
    const Thread& thread = threads_[id];
    const bool borrowed = thread.process && thread.name == processes_[thread.process].name;
    // On Linux it is the other way round: a process has the id and the name of its first thread.
    const bool leads = thread.process && std::cmp_equal(numberOf(thread.tid),
                                                        numberOf(processes_[thread.process].pid));
    if (thread.name && (!borrowed || leads)) {
        return std::string(strings[thread.name]);
    }
    return thread.isMain ? "Main Thread" : "Thread " + formatHex(numberOf(thread.tid));
}

std::string Catalog::labelOf(ProcessId id) const {
    if (!id) {
        return nameOf(id);
    }
    const std::size_t generation = generationOf(id);
    const std::string mark = generation > 0 ? fmt::format(" #{}", generation + 1) : "";
    return processes_[id].name
               ? fmt::format("{} ({}{})", nameOf(id), numberOf(processes_[id].pid), mark)
               : nameOf(id) + mark;
}

std::string Catalog::labelOf(ThreadId id) const {
    return id ? fmt::format("{} ({})", nameOf(id), nameOf(threads_[id].process)) : nameOf(id);
}

std::string Catalog::labelOf(CoreId id) const {
    if (!id) {
        return "an unknown core";
    }
    const CoreKind& kind = cores_[id].kind;
    return kind.known() ? fmt::format("CPU {} ({})", id.index(), kind.label())
                        : fmt::format("CPU {}", id.index());
}

std::string Catalog::describe(Value value) const {
    std::string text = describeInLines(value);
    std::ranges::replace(text, '\n', ' ');
    return text;
}

std::string Catalog::describeInLines(Value value) const {
    if (!value.narrative()) {
        return value.isAbsent() ? std::string() : describePart(value);
    }
    std::string text;
    for (const Value& part : narratives.flattened(value.narrative())) {
        // The words of a format such as "0x%x" have the prefix already.
        const bool repeatsPrefix = part.kind == ValueKind::Address && text.ends_with("0x");
        text += describePart(part).substr(repeatsPrefix ? 2 : 0);
    }
    return text;
}

std::string Catalog::describeList(NarrativeId list) const {
    std::vector<std::string> items;
    for (const Value& item : narratives.allPartsOf(list)) {
        items.push_back(item.number() ? describePart(item) : "null");
    }
    return "[" + join(items, ",") + "]";
}

std::string Catalog::describePart(Value value) const {
    switch (value.kind) {
    case ValueKind::Number: {
        // A negative argument of a message is stored with its sign extended.
        const auto number = static_cast<std::int64_t>(value.bits);
        return number >= std::numeric_limits<std::int32_t>::min() ? std::to_string(number)
                                                                  : std::to_string(value.bits);
    }
    case ValueKind::Cycles:
    case ValueKind::Events:
        return std::to_string(value.bits);
    case ValueKind::Duration:
        return formatDuration(Nanos(value.bits));
    case ValueKind::Address:
        return formatHex(value.bits);
    case ValueKind::Bytes:
        return countOf(value.bits, "byte");
    case ValueKind::Decimal:
        return fmt::format("{:.15g}", value.decimal());
    case ValueKind::Percent:
        return fmt::format("{:.1f} %", value.decimal());
    case ValueKind::Text:
        return std::string(strings.linesOf(value.text()));
    case ValueKind::Process:
        return labelOf(value.process());
    case ValueKind::Thread:
        return labelOf(value.thread());
    case ValueKind::Core:
        return labelOf(value.core());
    case ValueKind::Narrative:
        return "…";
    case ValueKind::Stack: {
        const FrameId leaf = stacks[value.stack()].frame;
        return stacks.hasFunction(leaf) ? std::string(nameOf(leaf))
                                        : formatHex(stacks[leaf].address);
    }
    case ValueKind::Signed:
        return std::to_string(value.signedInteger());
    case ValueKind::Empty:
        return {};
    case ValueKind::List:
        return describeList(value.parts());
    case ValueKind::Labelled: {
        const std::vector<Value> parts = narratives.partsOf(value.parts(), 1);
        return std::string(parts.empty() ? "" : strings[parts.front().text()]);
    }
    case ValueKind::Raw:
        return "(raw " + formatHex(value.bits) + ")";
    default:
        return "(not recorded)";
    }
}

} // namespace corelane
