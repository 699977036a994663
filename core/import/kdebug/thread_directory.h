#pragma once

#include "core/model/catalog/catalog.h"

#include <array>

namespace corelane::kdebug {

/// Finds threads by tid alone, as events name them. The kernel never reuses a tid while it runs.
class ThreadDirectory {
public:
    explicit ThreadDirectory(Catalog& catalog) : catalog_(catalog) {}

    /// None for tid 0.
    ThreadId operator[](std::uint64_t tid) {
        Recent& recent = recent_[tid % recent_.size()];
        if (recent.tid != tid) {
            recent = {tid, find(tid)};
        }
        return recent.thread;
    }

    /// None for what is no pid, such as the -1 that stands for an unknown one.
    ProcessId process(std::uint64_t pid);

    /// The process of a thread that a map or a row describes so.
    ProcessId ownerOf(std::uint64_t pid, std::string_view processName);

    /// Gives the thread its process, unless it has one, and names that.
    void describe(ThreadId thread, std::uint64_t pid, std::string_view processName = {});

private:
    struct Recent {
        std::uint64_t tid = 0;
        ThreadId thread;
    };

    struct Key {
        std::uint64_t tid = 0;

        bool operator==(const Key&) const = default;
        std::uint64_t hash() const { return hashOf(tid); }
    };

    ThreadId find(std::uint64_t tid);

    Catalog& catalog_;
    std::array<Recent, 4096> recent_{};
    InternTable<Id<Key>, Key> tids_;
    IdVector<Id<Key>, ThreadId> threads_;
};

} // namespace corelane::kdebug
