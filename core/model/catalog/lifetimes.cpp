#include "core/model/catalog/lifetimes.h"

namespace corelane {

ProcessId holderOfPid(const Catalog& catalog, const Lifetimes& lifetimes, ProcessId process,
                      Nanos time) {
    if (!process) {
        return process;
    }
    const std::span<const ProcessId> holders = catalog.processesWith(catalog[process].pid);
    for (std::size_t i = holders.size() - 1; i > 0; --i) {
        const std::optional<Nanos> start = lifetimeOf(lifetimes, holders[i]).start;
        if (!start || *start <= time) {
            return start ? holders[i] : process;
        }
    }
    return holders.front();
}

} // namespace corelane
