#pragma once

#include "core/import/macos/call_graph.h"
#include "core/import/macos/spindump_header.h"

namespace corelane::text {

/// Follows a spindump's call trees to learn who waits for whom, makes spans of its hangs, and
/// reports its deadlocks and priority inversions.
/// A span's note is a list of narratives, one for each fact, which name the threads involved.
class HangReport {
public:
    HangReport(TextInput& input, const SpindumpHeader& header) : input_(input), header_(header) {}

    /// `thread` is none for a tree that several threads share.
    void startTree(ThreadId thread, std::uint64_t samples,
                   std::optional<std::uint64_t> highestPriority);
    void addFrame(const GraphNode& node);

    /// For a process whose note says that it had not responded for so long when sampling began.
    void addUnresponsive(ProcessId process, Nanos time) { unresponsive_[process] = time; }

    /// `target` is the process that the report is about, if it holds that one.
    void finish(ProcessId target);

private:
    using Sentence = std::vector<Value>;

    struct Blocker {
        /// What follows "blocked by".
        std::string text;
        /// The kind of lock that the stack shows, such as "a mutex". May be empty.
        std::string_view lock;

        auto operator<=>(const Blocker&) const = default;
    };

    struct SeenThread {
        ThreadId id;
        std::uint64_t samples = 0;
        std::optional<std::uint64_t> priority;
        std::map<Blocker, std::uint64_t> blockedSamples;

        /// There must be one.
        const std::pair<const Blocker, std::uint64_t>& commonestWait() const;
    };

    void addHang(ProcessId process, Span span, const std::string& opening);
    void addDeadlocks();
    void addInversion(const SeenThread& waiter);
    /// Threads may also take turns. They all waited in one step if too few steps are left over.
    bool waitedTogether(std::span<const SeenThread* const> threads) const;
    std::string textOf(const Sentence& sentence) const;
    /// Null when the report names no thread, or has no tree of it.
    const SeenThread* holderOf(const Blocker& blocker) const;
    std::vector<Sentence> explainWaits(const SeenThread* thread) const;
    Sentence describeWait(const SeenThread& thread, const Blocker& blocker) const;
    Sentence describeCycle(std::span<const SeenThread* const> threads) const;
    Value words(std::string_view text) const;

    TextInput& input_;
    const SpindumpHeader& header_;
    std::map<Tid, SeenThread> threads_;
    std::map<ProcessId, const SeenThread*> mainThreads_;
    std::map<ProcessId, Nanos> unresponsive_;
    SeenThread* current_ = nullptr;
    /// Of the frame above the current one that takes a lock.
    std::string_view lock_;
    std::size_t lockDepth_ = 0;
};

} // namespace corelane::text
