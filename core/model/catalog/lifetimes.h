#pragma once

#include "core/model/catalog/catalog.h"

namespace corelane {

/// When a process was made and when it exited, as far as either was recorded. An exec is neither.
struct Lifetime {
    std::optional<Nanos> start{};
    std::optional<Nanos> end{};
};

/// Has only the processes of which something is known.
using Lifetimes = std::map<ProcessId, Lifetime>;

inline Lifetime lifetimeOf(const Lifetimes& lifetimes, ProcessId process) {
    const auto found = lifetimes.find(process);
    return found == lifetimes.end() ? Lifetime() : found->second;
}

/// The process that had the pid of `process` at that time. Where the recording does not say when
/// the pid changed hands, that is `process` itself.
ProcessId holderOfPid(const Catalog& catalog, const Lifetimes& lifetimes, ProcessId process,
                      Nanos time);

} // namespace corelane
