#pragma once

#include "core/model/trace.h"

namespace corelane {

/// How the cores of some chips are numbered. Only a guess: a recording's own kinds always win.
struct CoreLayoutGuess {
    /// "M1, M2, M3 or M4"
    std::string chips;
    /// One letter for each CPU number.
    std::string kinds;
};

/// Whether the recording has cores, does not give their kinds, and may be of a chip that has kinds.
bool lacksCoreKinds(const Trace& trace);

/// The layouts that fit the number of cores and, where the recording has it, the kernel's name.
std::vector<CoreLayoutGuess> guessCoreLayouts(const Trace& trace);

/// The cores of one kind, as `sysctl` counts them.
struct CoreLevel {
    CoreKind kind;
    std::size_t count = 0;
};

/// One letter for each CPU number, for a chip such as "Apple M2 Max" whose levels are given fastest
/// first. Empty where its numbering is not known.
std::string usualNumbering(std::string_view chipName, const std::vector<CoreLevel>& levels);

} // namespace corelane
