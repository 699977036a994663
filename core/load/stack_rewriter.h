#pragma once

#include "core/merge/trace_builder.h"

#include <functional>

namespace corelane {

/// As `forEachStack`, for the rows of one table.
void forEachStackIn(DataTable& table, const std::function<void(StackId&, ThreadId)>& visit);

/// Calls `visit` with each stack id that the tables hold, by reference, and with its thread.
template <class Visit>
void forEachStack(TraceBuilder& builder, Visit visit) {
    const auto visitAll = [&visit](auto& items) {
        for (auto& item : items) {
            if (item.stack) {
                visit(item.stack, item.thread);
            }
        }
    };
    for (Facts& table : builder.tables) {
        visitAll(table.samples);
        visitAll(table.raw.events);
        for (auto& track : table.spans) {
            visitAll(track.second);
        }
        for (auto& entry : table.data) {
            forEachStackIn(entry.second, visit);
        }
    }
}

/// A frame in its place in a stack.
struct FrameUse {
    FrameId frame;
    /// It points after a call, perhaps into the next line or function. Otherwise it is the
    /// program counter: the leaf, or the innermost user frame below the kernel's.
    bool isReturnAddress = false;

    bool operator==(const FrameUse&) const = default;
    std::uint64_t hash() const { return hashOf(frame.index(), isReturnAddress); }
};

/// Replaces frames throughout the stacks that the tables hold. Each shared part of a stack is
/// rebuilt once.
class StackRewriter {
public:
    struct Rules {
        /// What stands in for a frame, leaf first. Empty leaves it out.
        std::function<std::span<const FrameId>(FrameUse)> replacement;
        /// Whether the link register after this program counter is no caller.
        std::function<bool(FrameId counter, FrameId linkRegister)> isStale;
    };

    explicit StackRewriter(TraceBuilder& builder);

    /// With repeats.
    void forEachUse(const std::function<void(FrameUse)>& visit) const;

    void rewrite(const Rules& rules);

private:
    /// One stack can be both a whole stack and the callers in a longer one.
    template <class T>
    struct ByUse {
        T asCounter{};
        T asCaller{};
    };

    /// Whether the frame below this stack's leaf is the user's program counter.
    bool entersKernel(StackId id) const;

    TraceBuilder& builder_;
    StackTable& stacks_;
    IdVector<StackId, ByUse<bool>> used_;
};

} // namespace corelane
