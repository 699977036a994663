#pragma once

#include "core/import/kdebug/tracker.h"

namespace corelane::kdebug {

/// Follows dyld's announcements: which image lay where in each process, and when.
class ImageTracker {
public:
    explicit ImageTracker(const TrackerContext& context) : context_(context) {}

    /// The event must have a thread.
    void add(const RawEvent& event);

    /// Forgets the records that wait for their second halves.
    void stop() { awaitingPath_ = {}; }
    void finish();

private:
    /// One program's life in a process, up to its next exec.
    struct Program {
        std::string name;
        std::uint64_t mainAddress = 0;
        /// The last exec or unmap. Before it, another image may have had any address.
        Nanos clearSince{};
        /// Places in the table's list, by address.
        std::map<std::uint64_t, std::size_t> images;
        std::optional<std::size_t> sharedCache;
    };

    void map(const RawEvent& event, ProcessId process, bool isSharedCache);
    void unmap(std::uint64_t address, Program& program, Nanos time);
    void addPath(const RawEvent& event);
    void end(ProcessId process, Nanos time);
    void name(ImageLoad& image, const Program& program) const;

    TrackerContext context_;
    std::map<ProcessId, Program> programs_;
    /// A record with the address is followed, on its thread, by one with the path.
    IdVector<ThreadId, std::optional<std::size_t>> awaitingPath_;
    std::uint64_t withoutProcess_ = 0;
};

} // namespace corelane::kdebug
