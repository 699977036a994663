#pragma once

#include "core/base/progress.h"
#include "core/symbols/image_contents.h"
#include "core/symbols/source_frame.h"

#include <span>

namespace corelane::symbols {

struct DwarfAnswers {
    /// For each address, innermost first. Empty where DWARF says nothing or is damaged. Code with
    /// lines but no function, as an assembler describes it, has one frame without a name.
    std::vector<std::vector<SourceFrame>> frames;
    /// The first fault that was met, or empty.
    std::string damage;
};

/// Addresses are those of the file. Damage to one compilation unit costs only that unit's answers.
DwarfAnswers lookUpInDwarf(const ImageContents& image, std::span<const std::uint64_t> addresses,
                           const Progress& progress);

} // namespace corelane::symbols
