#include "core/store/sections.h"

#include "core/store/archive.h"
#include "core/store/blocks.h"

#include <isa-l/crc.h>

namespace corelane::store {

struct IndexEntry {
    std::string name;
    std::uint32_t version = 0;
    std::uint64_t blocks = 0;
    /// Of its blocks as they are stored, so that damage shows in a section that is skipped.
    std::uint32_t crc = 0;
};

void transfer(auto& archive, Like<IndexEntry> auto& entry) {
    archive(entry.name, entry.version, entry.blocks, entry.crc);
}

std::vector<std::string> joinSections(std::vector<Section> sections) {
    std::vector<IndexEntry> index;
    std::vector<std::string> blocks(1);
    for (Section& section : sections) {
        IndexEntry& entry =
            index.emplace_back(IndexEntry{section.name, section.version, section.blocks.size()});
        for (std::string& block : section.blocks) {
            entry.crc = crc32_gzip_refl(
                entry.crc, reinterpret_cast<const unsigned char*>(block.data()), block.size());
            blocks.push_back(std::move(block));
        }
    }
    Encoder encoder;
    encoder(index);
    blocks.front() = compress(encoder.bytes(), Effort::Thorough);
    return blocks;
}

SectionList readSections(ByteSource& source, std::uint64_t blockCount,
                         const std::function<bool(std::string_view)>& isWanted) {
    const std::string bytes = decompress(readBlock(source));
    std::vector<IndexEntry> index;
    Decoder decoder(bytes);
    decoder(index);

    SectionList list;
    std::uint64_t left = blockCount - 1;
    for (const IndexEntry& entry : index) {
        if (entry.blocks > left) {
            throw DamagedData("a run has the wrong number of blocks");
        }
        left -= entry.blocks;
        const bool keeps = isWanted(entry.name);
        const SectionList::Place place{list.blocks.size(), entry.blocks, entry.version};
        if (keeps && !list.places.emplace(entry.name, place).second) {
            throw DamagedData("a run has a section twice");
        }
        std::uint32_t crc = 0;
        for (std::uint64_t i = 0; i < entry.blocks; ++i) {
            const std::string block = readBlock(source);
            if (keeps) {
                list.blocks.add(block);
            } else {
                crc = crc32_gzip_refl(crc, reinterpret_cast<const unsigned char*>(block.data()),
                                      block.size());
            }
        }
        if (!keeps && crc != entry.crc) {
            throw DamagedData("a block does not match its checksum");
        }
    }
    if (left != 0) {
        throw DamagedData("a run has the wrong number of blocks");
    }
    return list;
}

} // namespace corelane::store
