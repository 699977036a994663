#include "core/import/instruments/address_stack.h"

namespace corelane::instruments {
namespace {

/// A 64-bit Mach-O program keeps its first 4 GB unmapped, and a 32-bit one its first page.
bool couldBeCode(std::uint64_t address, std::uint64_t leaf) {
    constexpr std::uint64_t kPageZero64 = std::uint64_t{1} << 32U;
    constexpr std::uint64_t kPageZero32 = 0x1000;
    const std::uint64_t lowest = leaf >= kPageZero64 ? kPageZero64 : kPageZero32;
    return address >= lowest && isKernelAddress(address) == isKernelAddress(leaf);
}

} // namespace

std::vector<Frame> AddressStackBuilder::repaired(const AddressStack& stack) {
    if (stack.leaf == 0) {
        return {};
    }
    std::vector<Frame> frames{{.address = withoutSignature(stack.leaf), .symbol = stack.leafName}};
    if (keepsLinkRegister(stack)) {
        frames.push_back(
            {.address = withoutSignature(*stack.linkRegister), .role = FrameRole::LinkRegister});
    }
    for (const std::uint64_t caller : stack.callers) {
        if (caller == 0) {
            break;
        }
        frames.push_back({.address = withoutSignature(caller)});
    }
    return frames;
}

StackId AddressStackBuilder::intern(const AddressStack& stack) {
    std::vector<FrameId> frames;
    for (const Frame& frame : repaired(stack)) {
        frames.push_back(stacks_.intern(frame));
    }
    built_ += frames.empty() ? 0 : 1;
    return stacks_.intern(frames);
}

bool AddressStackBuilder::keepsLinkRegister(const AddressStack& stack) {
    if (!stack.linkRegister) {
        return false;
    }
    const std::uint64_t address = withoutSignature(*stack.linkRegister);
    const bool repeatsCaller =
        !stack.callers.empty() && address == withoutSignature(stack.callers.front());
    const bool keep = !repeatsCaller && couldBeCode(address, withoutSignature(stack.leaf));
    ++(keep ? keptRegisters_ : droppedRegisters_);
    return keep;
}

std::uint64_t AddressStackBuilder::alignedLeaf(std::uint64_t address) {
    constexpr std::uint64_t kInstructionSize = 4;
    oddLeaves_ += address % kInstructionSize == 0 ? 0 : 1;
    return address - address % kInstructionSize;
}

void AddressStackBuilder::report(Notes& notes) {
    notes.info(
        "address-stack",
        "A stack was recorded as addresses, which only symbol files can name. An export of the "
        "time-profile table by Xcode 14.3 or later has names.",
        std::exchange(built_, 0));
    notes.info("odd-address", "A leaf address was moved back to the start of its instruction.",
               std::exchange(oddLeaves_, 0));
    notes.info("link-register-dropped",
               "A link register that repeated the caller, or held no address, is not a frame.",
               std::exchange(droppedRegisters_, 0));
    notes.info("link-register-kept",
               "A link register is taken for the leaf's caller. Only symbols can tell it from a "
               "stale address inside the leaf itself.",
               std::exchange(keptRegisters_, 0));
}

} // namespace corelane::instruments
