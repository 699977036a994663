#pragma once

#include "core/model/catalog/stacks.h"
#include "core/model/notes.h"

#include <optional>

namespace corelane::instruments {

/// A stack as the kernel samples it. The kernel walks frame pointers, and records the link register
/// too, because a leaf that has not pushed a frame would otherwise hide its caller.
struct AddressStack {
    std::uint64_t leaf = 0;
    StringId leafName{};
    std::optional<std::uint64_t> linkRegister{};
    /// Return addresses, innermost first. A 0 ends them.
    std::span<const std::uint64_t> callers{};
};

/// Interns address stacks, and counts the repairs that they need.
class AddressStackBuilder {
public:
    explicit AddressStackBuilder(StackTable& stacks) : stacks_(stacks) {}

    /// The stack's real frames, leaf first.
    std::vector<Frame> repaired(const AddressStack& stack);
    StackId intern(const AddressStack& stack);

    /// On arm64, Instruments adds 1 to a leaf address. Every instruction there is 4-aligned.
    std::uint64_t alignedLeaf(std::uint64_t address);

    /// Adds the repairs since the last call to `notes`.
    void report(Notes& notes);

private:
    bool keepsLinkRegister(const AddressStack& stack);

    StackTable& stacks_;
    std::uint64_t oddLeaves_ = 0;
    std::uint64_t droppedRegisters_ = 0;
    std::uint64_t keptRegisters_ = 0;
    std::uint64_t built_ = 0;
};

} // namespace corelane::instruments
