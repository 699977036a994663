#pragma once

#include "core/io/byte_source.h"
#include "core/store/block_list.h"

#include <functional>
#include <map>

/// From format 2 on, a run is an index and then named sections, each of whole blocks.
namespace corelane::store {

/// Every section that this version writes has this one.
inline constexpr std::uint32_t kSectionVersion = 1;

inline constexpr std::string_view kTableSectionPrefix = "table:";

struct Section {
    std::string name;
    std::vector<std::string> blocks;
    std::uint32_t version = kSectionVersion;
};

/// The index, and then the blocks of each section.
std::vector<std::string> joinSections(std::vector<Section> sections);

/// The blocks of one run, by the section that they are in.
struct SectionList {
    struct Place {
        std::size_t first = 0;
        std::size_t count = 0;
        std::uint32_t version = 0;
    };

    BlockList blocks;
    std::map<std::string, Place, std::less<>> places;
};

/// Reads `blockCount` blocks, and keeps the sections that are wanted. The others are checked but
/// not decompressed. Throws DamagedData.
SectionList readSections(ByteSource& source, std::uint64_t blockCount,
                         const std::function<bool(std::string_view)>& isWanted);

} // namespace corelane::store
