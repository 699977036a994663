#pragma once

#include "core/symbols/kernel_vote.h"
#include "core/symbols/source_frame.h"
#include "core/symbols/symbol_index.h"

namespace corelane::symbols {

/// What the offsets of a request count from.
enum class Base {
    Header,
    /// The header of the kernel or an extension. Its code may have moved by another amount.
    KernelHeader,
    /// The start of __TEXT_EXEC, or of __TEXT in an image without one.
    CodeSegment
};

/// The addresses wanted in one image.
struct ImageRequest {
    Uuid uuid{};
    /// Only for reporting a file that has this name and another UUID.
    std::string name{};
    Base base = Base::Header;
    /// Each lies inside its instruction: take 1 from a return address first.
    std::vector<std::uint64_t> offsets{};
    /// With Base::KernelHeader, these may have to place the code.
    std::vector<KnownName> known{};
    std::uint64_t headerAddress = 0;
};

struct Location {
    /// Innermost first; all but the last are inlined. Empty when nothing names the address.
    std::vector<SourceFrame> frames{};
    /// The offset at which its function starts, named or not.
    std::optional<std::uint64_t> functionStart{};
    /// The image's files were read, and it has no code there.
    bool isOutside = false;
};

/// How the code of a request with Base::KernelHeader was placed.
enum class CodePlacement { NotNeeded, ByCollection, ByVote, Failed };

struct ImageAnswer {
    /// One for each offset.
    std::vector<Location> locations{};
    /// The best file that could be read. Null when there is none.
    const FoundImage* source = nullptr;
    /// Whether DWARF named an address.
    bool usedDwarf = false;
    /// The only files are stripped and have no function starts.
    bool lacksFunctionStarts = false;
    CodePlacement placement = CodePlacement::NotNeeded;
    /// A sentence for each file with the UUID that is damaged.
    std::vector<std::string> damage{};
    /// When no file has the UUID, those that have the name.
    std::vector<const FoundImage*> otherBuilds{};
};

/// Looks each offset up in DWARF, then the symbol tables, then the function starts. The answers
/// point into the index. Throws only Cancelled.
std::vector<ImageAnswer> resolve(const SymbolIndex& index, std::span<const ImageRequest> requests,
                                 unsigned workers, const Progress& progress);

} // namespace corelane::symbols
