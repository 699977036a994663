#pragma once

#include "core/model/catalog/narratives.h"
#include "core/model/catalog/stacks.h"
#include "core/model/certainty.h"
#include "core/model/schedule/scheduling.h"

#include <map>
#include <string>

namespace corelane {

/// Where a name came from. A better source replaces a worse one.
enum class NameSource : std::uint8_t {
    None,
    Kernel,  ///< From raw events, which cut names short.
    Label,   ///< Cut out of a display label, which may show a stand-in such as the entry function.
    Declared ///< From a table whose job is to name things.
};

struct Process {
    Pid pid{};
    StringId name{};
    NameSource nameSource = NameSource::None;
};

struct Thread {
    Tid tid{};
    ProcessId process{};
    StringId name{};
    NameSource nameSource = NameSource::None;
    bool isMain = false;
    /// It has the lowest tid in a full list of its process's threads, as a main thread does.
    bool isOldest = false;
    bool isIdle = false; ///< One of the kernel's threads that run when a core has nothing to do.
};

struct Core {
    CoreKind kind;
    /// Inferred when the user supplied the kind.
    Certainty kindCertainty = Certainty::Unknown;
};

/// Everything that ids stand for. All the inputs of one load share it.
class Catalog {
public:
    /// More than any computer that Instruments records, coprocessors included.
    static constexpr std::size_t kMaxCores = 1024;

    Catalog() = default;
    /// Of things that have their ids already.
    Catalog(IdVector<ProcessId, Process> processes, IdVector<ThreadId, Thread> threads,
            IdVector<CoreId, Core> cores);

    StringPool strings;
    StackTable stacks;
    Narratives narratives;
    InternTable<CauseId, Cause> causes;
    /// The recording is of an Intel Mac, whose cores have no kinds to know.
    bool coresAreAlike = false;
    /// `internCore` was given a number beyond the limit.
    bool refusedCore = false;

    /// The latest process with that pid, or else a new one.
    ProcessId internProcess(Pid pid);
    /// A new process, for a pid that the system has given out again.
    ProcessId addProcess(Pid pid);
    /// A new thread in no process, for a tid that the system has given out again.
    ThreadId addThread(Tid tid) { return threads_.add({.tid = tid}); }
    ThreadId internThread(Tid tid, ProcessId process);
    /// The thread with that tid in whichever process, or else a new one in none.
    ThreadId internThread(Tid tid);
    /// None for a number beyond kMaxCores.
    CoreId internCore(std::uint64_t number);

    void nameProcess(ProcessId id, std::string_view name, NameSource source);
    void nameThread(ThreadId id, std::string_view name, NameSource source);
    void markMainThread(ThreadId id) { threads_[id].isMain = true; }
    void markOldestThread(ThreadId id) { threads_[id].isOldest = true; }
    /// Also puts it in the kernel, and names it after its core.
    void markIdleThread(ThreadId id, CoreId core);
    /// Only a thread that has no process gets one.
    void assignProcess(ThreadId id, ProcessId process);
    /// Whatever process the thread had.
    void moveThread(ThreadId id, ProcessId process);
    /// Takes away the process's name, however good its source.
    void forgetName(ProcessId id) { processes_[id] = {.pid = processes_[id].pid}; }
    void forgetCoreKind(CoreId id) { cores_[id] = {}; }
    /// Keeps a kind that is known at least as surely.
    void setCoreKind(CoreId id, const CoreKind& kind, Certainty certainty);

    const IdVector<ProcessId, Process>& processes() const { return processes_; }
    const IdVector<ThreadId, Thread>& threads() const { return threads_; }
    const IdVector<CoreId, Core>& cores() const { return cores_; }
    /// The earliest first.
    std::span<const ProcessId> processesWith(Pid pid) const;
    /// 0 for the first process with its pid, 1 for the next.
    std::size_t generationOf(ProcessId id) const;
    const Process& operator[](ProcessId id) const { return processes_[id]; }
    const Thread& operator[](ThreadId id) const { return threads_[id]; }
    const Core& operator[](CoreId id) const { return cores_[id]; }

    /// An unknown cause for none.
    Cause causeOf(CauseId id) const { return id ? causes[id] : Cause(); }

    /// That of the frame's function.
    std::string_view nameOf(FrameId id) const {
        return strings[stacks[stacks.functionOf(id)].name];
    }
    /// "Renderer", or "Process 7412" without a name.
    std::string nameOf(ProcessId id) const;
    /// "render-3", or "Thread 0x1a2b" without a name of its own.
    std::string nameOf(ThreadId id) const;
    /// "Renderer (7412)", or "Renderer (7412 #2)" for the second process with that pid.
    std::string labelOf(ProcessId id) const;
    /// "render-3 (Renderer)"
    std::string labelOf(ThreadId id) const;
    /// "CPU 7 (P)"
    std::string labelOf(CoreId id) const;
    /// Any value in words, on one line. A list is written as in JSON.
    std::string describe(Value value) const;
    /// The same, with the line breaks that were recorded.
    std::string describeInLines(Value value) const;

private:
    std::string describePart(Value value) const;
    std::string describeList(NarrativeId list) const;

    IdVector<ProcessId, Process> processes_;
    IdVector<ThreadId, Thread> threads_;
    IdVector<CoreId, Core> cores_;
    std::map<Pid, std::vector<ProcessId>> processIds_;
    std::map<std::pair<Tid, ProcessId>, ThreadId> threadIds_;
};

} // namespace corelane
