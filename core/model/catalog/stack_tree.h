#pragma once

#include "core/model/ids.h"

#include <span>
#include <vector>

namespace corelane {

/// A stack is its leaf frame on top of a shorter stack. A parent's id is below its child's.
struct Stack {
    StackId parent;
    FrameId frame;

    bool operator==(const Stack&) const = default;
};

/// Gives equal stacks one id. Most stacks are added straight after their parent, and are found
/// there again without a search. Only the others, the branches, are in a hash table, which so stays
/// small enough for the cache.
class StackTree {
public:
    /// The frames of several stacks in a row, each root first.
    struct Paths {
        std::vector<FrameId> frames;
        std::vector<std::size_t> ends;
    };

    struct Prefix {
        StackId stack;
        std::size_t length = 0;
    };

    StackTree() = default;
    /// Takes stacks that have their ids already. They are indexed only by the next `intern`.
    explicit StackTree(IdVector<StackId, Stack> stacks) : stacks_(std::move(stacks)) {}

    /// The stack of these frames on top of `base`.
    StackId intern(std::span<const FrameId> leafFirst, StackId base);

    /// The longest start of each path that is a stack already. Each path waits for memory at every
    /// branch, so this follows all of them in turn, and their waits overlap.
    std::vector<Prefix> findPrefixes(const Paths& paths) const;
    bool fitsInCache() const;

    /// Frees the hash table, until the next `intern`.
    void dropIndex() { slots_ = std::vector<Branch>(); }

    const IdVector<StackId, Stack>& stacks() const { return stacks_; }

private:
    struct Branch {
        Stack stack;
        StackId id;
    };

    struct Walk;

    StackId childOf(Stack stack);
    /// Goes on until it would have to wait for memory. False once it has left the tree, or ended.
    bool advance(Walk& walk) const;
    std::size_t firstSlotOf(Stack stack) const;
    std::size_t slotOf(Stack stack) const;
    void index();

    IdVector<StackId, Stack> stacks_;
    std::vector<Branch> slots_;
    std::size_t branches_ = 0;
};

} // namespace corelane
