#include "core/model/chips.h"

#include "core/base/text.h"

#include <array>

namespace corelane {
namespace {

struct Chip {
    std::string_view name;
    /// The end of the kernel's name, which stands for a family of chips.
    std::string_view kernel;
    /// On each die, the E cores come first.
    std::size_t efficiency;
    std::size_t fast;
    std::size_t dies = 1;
    char fastKind = 'P';
};

// The M3 Ultra and the M5 Pro and Max are left out, because their numbering is not known.
constexpr std::array kChips{Chip{"M1", "t8103", 4, 4},          Chip{"M1 Pro", "t6000", 2, 6},
                            Chip{"M1 Pro", "t6000", 2, 8},      Chip{"M1 Max", "t6000", 2, 8},
                            Chip{"M1 Ultra", "t6000", 2, 8, 2}, Chip{"M2", "t8112", 4, 4},
                            Chip{"M2 Pro", "t6020", 4, 6},      Chip{"M2 Pro", "t6020", 4, 8},
                            Chip{"M2 Max", "t6020", 4, 8},      Chip{"M2 Ultra", "t6020", 4, 8, 2},
                            Chip{"M3", "t8122", 4, 4},          Chip{"M3 Pro", "t6030", 6, 5},
                            Chip{"M3 Pro", "t6030", 6, 6},      Chip{"M3 Max", "t6031", 4, 10},
                            Chip{"M3 Max", "t6031", 4, 12},     Chip{"M4", "t8132", 6, 4},
                            Chip{"M4", "t8132", 4, 4},          Chip{"M4 Pro", "t6041", 4, 8},
                            Chip{"M4 Pro", "t6041", 4, 10},     Chip{"M4 Max", "t6041", 4, 10},
                            Chip{"M4 Max", "t6041", 4, 12},     Chip{"M5", "t8142", 6, 4, 1, 'S'}};

std::string kindsOf(const Chip& chip) {
    std::string kinds;
    for (std::size_t die = 0; die < chip.dies; ++die) {
        kinds.append(chip.efficiency, 'E').append(chip.fast, chip.fastKind);
    }
    return kinds;
}

/// "t6020" from a kernel process named "kernel.release.t6020". Else empty.
std::string_view kernelFamily(const Catalog& catalog) {
    for (const Process& process : catalog.processes()) {
        const std::string_view name = catalog.strings[process.name];
        if (process.pid == kKernelPid && contains(name, ".t")) {
            return name.substr(name.rfind('.') + 1);
        }
    }
    return {};
}

} // namespace

bool lacksCoreKinds(const Trace& trace) {
    const auto isRecorded = [&trace](CoreId core) {
        return trace.catalog[core].kindCertainty == Certainty::Recorded;
    };
    return trace.coreLaneSource != LaneSource::None && !trace.catalog.coresAreAlike &&
           std::ranges::none_of(trace.cores, isRecorded);
}

std::string usualNumbering(std::string_view chipName, const std::vector<CoreLevel>& levels) {
    if (levels.size() != 2 || levels[1].kind.tier() != CoreTier::Efficiency ||
        levels[0].kind.tier() <= CoreTier::Efficiency) {
        return {};
    }
    Chip chip{chipName, "", levels[1].count, levels[0].count, 1, levels[0].kind.label().front()};
    if (!contains(chipName, "Ultra")) {
        return kindsOf(chip);
    }
    for (const Chip& known : kChips) {
        if (chipName.ends_with(known.name) && known.dies * known.fast == chip.fast &&
            known.dies * known.efficiency == chip.efficiency) {
            return kindsOf(known);
        }
    }
    return {};
}

std::vector<CoreLayoutGuess> guessCoreLayouts(const Trace& trace) {
    const std::string& system = trace.info.system;
    if (!system.empty() && !system.starts_with("macOS")) {
        return {}; // The table has only the chips of Macs.
    }
    const std::string_view family = kernelFamily(trace.catalog);
    // An export omits the cores that ran nothing, so there it only sets a minimum.
    const std::size_t least = trace.cores.empty() ? 0 : trace.cores.back().index() + 1;
    const bool exact = trace.info.coreCount > 0 || trace.coreLaneSource == LaneSource::RawEvents;

    std::vector<CoreLayoutGuess> guesses;
    for (const Chip& chip : kChips) {
        const std::string kinds = kindsOf(chip);
        const bool sizeFits = exact ? kinds.size() == least : kinds.size() >= least;
        if (!sizeFits || (!family.empty() && family != chip.kernel)) {
            continue;
        }
        const auto same = std::ranges::find(guesses, kinds, &CoreLayoutGuess::kinds);
        if (same == guesses.end()) {
            guesses.push_back({std::string(chip.name), kinds});
        } else {
            same->chips.append(", ").append(chip.name);
        }
    }
    std::ranges::stable_sort(guesses, {},
                             [](const CoreLayoutGuess& guess) { return guess.kinds.size(); });
    return guesses;
}

} // namespace corelane
