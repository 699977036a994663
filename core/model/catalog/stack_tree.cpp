#include "core/model/catalog/stack_tree.h"

#include "core/base/intern_table.h"
#include "core/base/prefetch.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace corelane {
namespace {

StackId following(StackId parent) {
    return StackId(parent ? parent.index() + 1 : 0);
}

} // namespace

StackId StackTree::intern(std::span<const FrameId> leafFirst, StackId base) {
    StackId stack = base;
    for (auto frame = leafFirst.rbegin(); frame != leafFirst.rend(); ++frame) {
        stack = childOf({stack, *frame});
    }
    return stack;
}

inline StackId StackTree::childOf(Stack stack) {
    const StackId next = following(stack.parent);
    if (!stacks_.contains(next)) {
        return stacks_.add(stack); // The parent is the newest, so it has no child yet.
    }
    if (stacks_[next] == stack) {
        return next;
    }
    if (4 * branches_ >= 3 * slots_.size()) {
        index();
    }
    Branch& slot = slots_[slotOf(stack)];
    if (!slot.id) {
        slot = {stack, stacks_.add(stack)};
        ++branches_;
    }
    return slot.id;
}

inline std::size_t StackTree::firstSlotOf(Stack stack) const {
    return hashOf(stack.parent.index() << 32U | stack.frame.index(), 0) & (slots_.size() - 1);
}

inline std::size_t StackTree::slotOf(Stack stack) const {
    std::size_t slot = firstSlotOf(stack);
    while (slots_[slot].id && slots_[slot].stack != stack) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
}

struct StackTree::Walk {
    std::span<const FrameId> frames;
    Prefix* found = nullptr;
    bool isAtBranch = false;
};

inline bool StackTree::advance(Walk& walk) const {
    auto [reached, length] = *walk.found;
    if (std::exchange(walk.isAtBranch, false)) {
        const StackId branch = slots_[slotOf({reached, walk.frames[length]})].id;
        if (branch) {
            *walk.found = {branch, length + 1};
            prefetch(&stacks_[branch] + 1);
        }
        return static_cast<bool>(branch);
    }
    for (; length < walk.frames.size(); ++length) {
        const Stack wanted{reached, walk.frames[length]};
        const StackId next = following(reached);
        if (!stacks_.contains(next) || stacks_[next] != wanted) {
            prefetch(&slots_[firstSlotOf(wanted)]);
            walk.isAtBranch = true;
            break;
        }
        reached = next;
    }
    *walk.found = {reached, length};
    return walk.isAtBranch;
}

std::vector<StackTree::Prefix> StackTree::findPrefixes(const Paths& paths) const {
    std::vector<Prefix> prefixes(paths.ends.size());
    std::vector<Walk> walks;
    walks.reserve(prefixes.size());
    for (std::size_t i = 0, start = 0; i < prefixes.size(); start = paths.ends[i++]) {
        walks.push_back(
            {std::span(paths.frames).subspan(start, paths.ends[i] - start), &prefixes[i]});
    }
    while (!walks.empty() && !slots_.empty()) {
        std::size_t going = 0;
        for (Walk& walk : walks) {
            if (advance(walk)) {
                walks[going++] = walk;
            }
        }
        walks.resize(going);
    }
    return prefixes;
}

bool StackTree::fitsInCache() const {
    constexpr std::size_t kStacksInCache = 32768;
    return stacks_.size() < kStacksInCache;
}

void StackTree::index() {
    constexpr std::size_t kFewestSlots = 64;
    const auto isBranch = [this](StackId id) {
        return following(stacks_[id].parent) != id;
    };
    branches_ = 0;
    for (const StackId id : stacks_.ids()) {
        branches_ += isBranch(id) ? 1 : 0;
    }
    dropIndex();
    slots_.resize(std::bit_ceil(2 * branches_ + kFewestSlots));
    for (const StackId id : stacks_.ids()) {
        constexpr std::size_t kLookAhead = 64;
        if (const StackId later(id.index() + kLookAhead);
            stacks_.contains(later) && isBranch(later)) {
            prefetch(&slots_[firstSlotOf(stacks_[later])]);
        }
        if (isBranch(id)) {
            slots_[slotOf(stacks_[id])] = {stacks_[id], id};
        }
    }
}

} // namespace corelane
