#include "core/merge/supplied_core_kinds.h"

#include "core/base/text.h"
#include "core/model/chips.h"

#include <fmt/format.h>

namespace corelane {
namespace {

std::string_view usableCoreKinds(Trace& trace, std::string_view letters) {
    const std::size_t recorded = trace.info.coreCount;
    if (letters.empty() || recorded == 0 || letters.size() == recorded) {
        return letters;
    }
    trace.notes.warn("core-count-mismatch",
                     fmt::format("You gave kinds for {}, but the recording is of {}.",
                                 countOf(letters.size(), "core"), recorded));
    return letters.substr(0, recorded);
}

} // namespace

std::size_t supplyCoreKinds(Trace& trace, std::string_view letters) {
    letters = usableCoreKinds(trace, letters);
    std::uint64_t overruled = 0;
    for (std::size_t number = 0; number < letters.size(); ++number) {
        if (const CoreId core = trace.catalog.internCore(number)) {
            const CoreKind kind(letters.substr(number, 1));
            trace.catalog.setCoreKind(core, kind, Certainty::Inferred);
            overruled += trace.catalog[core].kind == kind ? 0 : 1;
        }
    }
    trace.notes.warn(
        "core-kinds-overruled",
        "The recording gives a core another kind than was supplied; its kind was kept.", overruled);
    return std::min(letters.size(), Catalog::kMaxCores);
}

void forgetSuppliedCoreKinds(Trace& trace) {
    for (const CoreId core : trace.catalog.cores().ids()) {
        if (trace.catalog[core].kindCertainty == Certainty::Inferred) {
            trace.catalog.forgetCoreKind(core);
        }
    }
    for (const char* code : {"core-count-mismatch", "core-kinds-overruled", "core-kinds-unknown"}) {
        trace.notes.remove(code);
    }
}

void noteUnknownCoreKinds(Trace& trace) {
    std::string message =
        "The recording does not say which cores are P and which are E. For Apple silicon, give "
        "the kinds with --cores, or in the window.";
    if (const std::vector<CoreLayoutGuess> guesses = guessCoreLayouts(trace); !guesses.empty()) {
        message +=
            fmt::format(" A guess: --cores {} ({}).", guesses.front().kinds, guesses.front().chips);
    }
    trace.notes.info("core-kinds-unknown", message);
}

} // namespace corelane
