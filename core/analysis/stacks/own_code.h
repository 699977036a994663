#pragma once

#include "core/model/trace.h"

#include <map>

/// Which frames of a stack the program's author can change.
namespace corelane {

/// The stack without the kernel's frames, which say little of what the program was doing.
StackId userPartOf(const Catalog& catalog, StackId stack);

/// Whether the frame is in one of the program's binaries, and is not of a language's own library,
/// which is compiled into those. `process` may be none.
bool isOwnCode(const Catalog& catalog, FrameId frame, ProcessId process);

/// Whether the function only starts a thread, runs a loop of events, or passes a call on.
bool isBoilerplate(std::string_view function);

/// Whether a thread with this innermost user frame on a Mac is, as a rule, off the cores.
bool isWaitingCall(std::string_view function);

/// The innermost frame that is the program's own. None when there is none.
FrameId ownFrameIn(const Catalog& catalog, StackId stack, ProcessId process);

/// For a sentence: short, and cut if it is still long.
std::string briefNameOf(const Catalog& catalog, FrameId frame);

/// "in read, under open_book": the innermost user frame, and the program's own above it. Empty for
/// no stack.
std::string describePlace(const Catalog& catalog, StackId stack, ProcessId process);

/// The entry with the highest value, and of those the first. There must be one.
template <class Key, class Weight>
std::pair<Key, Weight> heaviestOf(const std::map<Key, Weight>& weights) {
    return *std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; });
}

/// Weights by stack, for saying where most of them were.
class StackTally {
public:
    void add(StackId stack, std::uint64_t weight);
    std::uint64_t total() const { return total_; }
    const std::map<StackId, std::uint64_t>& stacks() const { return weights_; }

    struct Blame {
        /// The heaviest of the stacks under the program's own function that has the most.
        StackId stack;
        /// That function's weight.
        std::uint64_t weight = 0;
    };
    /// It has no stack when none was added. It does not depend on the order of ids.
    Blame blame(const Catalog& catalog, ProcessId process) const;

private:
    std::map<StackId, std::uint64_t> weights_;
    std::uint64_t total_ = 0;
};

} // namespace corelane
