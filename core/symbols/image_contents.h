#pragma once

#include "core/symbols/uuid.h"

#include <map>
#include <memory>
#include <vector>

namespace corelane::symbols {

inline constexpr std::string_view kHeaderSegment = "__TEXT";
/// Where Apple silicon's kernel and its extensions keep their code.
inline constexpr std::string_view kKernelCodeSegment = "__TEXT_EXEC";

struct AddressRange {
    std::uint64_t start = 0;
    std::uint64_t size = 0;

    constexpr bool contains(std::uint64_t address) const { return address - start < size; }
};

struct Segment {
    std::string name;
    AddressRange range;
    std::uint64_t fileOffset = 0;
    /// Those of its sections that hold instructions.
    std::vector<AddressRange> code{};
};

/// What the load commands of one Mach-O image say. Addresses are those of the file it is in.
struct ImageLayout {
    Uuid uuid{};
    std::vector<Segment> segments{};

    /// Null when there is none of that name.
    const Segment* segment(std::string_view name) const;
    /// The start of __TEXT. Throws DamagedData without one.
    std::uint64_t headerAddress() const;
    /// __TEXT_EXEC, or else __TEXT. Throws DamagedData with neither.
    const Segment& codeSegment() const;
    bool holdsCode(std::uint64_t address) const;
};

struct Symbol {
    std::uint64_t address = 0;
    /// Without Mach-O's leading underscore. Empty when it was redacted.
    std::string_view name;
    bool isExternal = false;
};

/// By DWARF's own names, such as "debug_info".
using DebugSections = std::map<std::string, Bytes>;

/// All that one file knows of one image.
struct ImageContents {
    ImageLayout layout{};
    std::vector<Symbol> symbols{};
    std::vector<std::uint64_t> functionStarts{};
    DebugSections debugSections{};
    bool isDsym = false;
    std::uint8_t addressSize = 8;
    /// Keeps alive what the views point into.
    std::shared_ptr<const void> storage{};
};

/// Whether a section with these flags holds instructions.
bool isCodeSection(std::uint32_t flags);

/// The size of an nlist entry.
constexpr std::size_t symbolEntrySize(std::size_t addressSize) {
    return 8 + addressSize;
}

/// Adds the definitions among nlist entries. Throws DamagedData.
void addSymbols(ImageContents& image, Bytes entries, Bytes strings);

/// Decodes the data of LC_FUNCTION_STARTS. Throws DamagedData.
std::vector<std::uint64_t> decodeFunctionStarts(Bytes deltas, std::uint64_t headerAddress);

} // namespace corelane::symbols
