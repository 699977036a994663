#include "tests/support/container_writer.h"

#include <fstream>

namespace corelane::test {
namespace {

constexpr std::uint64_t kPage = 0x1000;

/// Little-endian fields, one after another.
class Writer {
public:
    Writer& u32(std::uint64_t value) { return number(value, 4); }
    Writer& u64(std::uint64_t value) { return number(value, 8); }
    Writer& uuid(const symbols::Uuid& value) {
        return raw(std::string(value.bytes.begin(), value.bytes.end()));
    }
    Writer& name(const std::string& text, std::size_t width = 16) {
        return raw(text + std::string(width - text.size(), '\0'));
    }
    Writer& raw(const std::string& more) {
        bytes_ += more;
        return *this;
    }
    Writer& padTo(std::size_t offset) { return name("", offset - bytes_.size()); }

    std::size_t size() const { return bytes_.size(); }
    const std::string& bytes() const { return bytes_; }

private:
    Writer& number(std::uint64_t value, std::size_t width) {
        for (std::size_t i = 0; i < width; ++i) {
            bytes_ += static_cast<char>(value >> (8 * i));
        }
        return *this;
    }

    std::string bytes_;
};

std::string machHeader(std::uint32_t fileType, const std::vector<std::string>& commands) {
    Writer all;
    for (const std::string& command : commands) {
        all.raw(command);
    }
    Writer header;
    header.u32(0xfeedfacf).u32(0x0100000c).u32(2).u32(fileType);
    return header.u32(commands.size()).u32(all.size()).u64(0).raw(all.bytes()).bytes();
}

std::string command(std::uint32_t type, const Writer& body) {
    return Writer().u32(type).u32(8 + body.size()).raw(body.bytes()).bytes();
}

std::string segment(const std::string& name, symbols::AddressRange range, std::uint64_t fileOffset,
                    symbols::AddressRange code = {}) {
    Writer body;
    body.name(name).u64(range.start).u64(range.size).u64(fileOffset).u64(range.size);
    body.u32(5).u32(5).u32(code.size > 0 ? 1 : 0).u32(0);
    if (code.size > 0) {
        body.name("__text").name(name).u64(code.start).u64(code.size);
        body.u32(0).u32(2).u32(0).u32(0).u32(0x8000'0400).u32(0).u32(0).u32(0);
    }
    return command(0x19, body);
}

struct SymbolTable {
    Writer entries{};
    std::string strings = std::string(1, '\0');

    std::size_t count() const { return entries.size() / 16; }

    void add(const std::string& name, std::uint64_t address, bool isExternal) {
        constexpr std::uint32_t kFirstSection = 0x100;
        entries.u32(strings.size()).u32(kFirstSection | (isExternal ? 0x0f : 0x0e)).u64(address);
        strings += name + '\0';
    }
};

std::string functionStarts(const MadeUpImage& image, std::uint64_t codeOffset) {
    std::string deltas;
    std::uint64_t previous = 0;
    for (const MadeUpFunction& function : image.functions) {
        std::uint64_t delta = codeOffset + function.offset - previous;
        previous += delta;
        for (; delta >= 0x80; delta >>= 7U) {
            deltas += static_cast<char>(delta | 0x80U);
        }
        deltas += static_cast<char>(delta);
    }
    return deltas + '\0';
}

/// Appends the tables to `linkEdit`, and returns the commands that point to them.
std::vector<std::string> tableCommands(const MadeUpImage& image, const SymbolTable& table,
                                       const std::string& starts, Writer& linkEdit,
                                       std::uint64_t linkEditOffset) {
    const std::uint64_t entriesAt = linkEditOffset + linkEdit.size();
    const std::uint64_t stringsAt = entriesAt + table.entries.size();
    const std::uint64_t startsAt = stringsAt + table.strings.size();
    linkEdit.raw(table.entries.bytes()).raw(table.strings).raw(starts);
    return {
        command(0x1b, Writer().uuid(image.uuid)),
        command(
            0x2,
            Writer().u32(entriesAt).u32(table.count()).u32(stringsAt).u32(table.strings.size())),
        command(0x26, Writer().u32(startsAt).u32(starts.size()))};
}

class CacheWriter {
public:
    explicit CacheWriter(const MadeUpCache& cache)
        : cache_(cache), isSplit_(cache.version != CacheVersion::OneFile) {
        for (std::size_t i = 0; i < cache.images.size(); ++i) {
            addImage(i);
        }
    }

    /// By suffix.
    std::map<std::string, std::string> files() const {
        if (!isSplit_) {
            Writer file = header(cache_.uuid, true,
                                 {{0, kPage + text_.size(), 0},
                                  {kLinkEditAddress, linkEdit_.size(), linkEditOffset()}},
                                 linkEditOffset() + linkEdit_.size());
            return {{"", file.raw(text_.bytes()).raw(linkEdit_.bytes()).raw(locals()).bytes()}};
        }
        const std::string first = text_.bytes().substr(0, kPage);
        const std::string others = text_.bytes().substr(kPage);
        Writer main = header(cache_.uuid, true, {{0, 2 * kPage, 0}});
        Writer code = header(partUuid(0), false, {{2 * kPage, others.size(), kPage}});
        Writer tables = header(partUuid(1), false, {{kLinkEditAddress, linkEdit_.size(), kPage}});
        return {{"", main.raw(first).bytes()},
                {suffix(0), code.raw(others).bytes()},
                {suffix(1), tables.raw(linkEdit_.bytes()).bytes()},
                {".symbols", header(partUuid(2), false, {}, kPage).raw(locals()).bytes()}};
    }

private:
    static constexpr std::uint64_t kLinkEditAddress = 0x4000'0000;

    struct Mapping {
        std::uint64_t offsetInCache;
        std::uint64_t size;
        std::uint64_t fileOffset;
    };

    symbols::Uuid partUuid(std::uint8_t part) const {
        return madeUpUuid(cache_.uuid.bytes[0] + part + 1);
    }

    std::string suffix(int part) const {
        const bool numbered = cache_.version == CacheVersion::Numbered;
        return part == 0 ? (numbered ? ".1" : ".01") : (numbered ? ".2" : ".02.dyldlinkedit");
    }

    std::uint64_t linkEditOffset() const {
        return isSplit_ ? kPage : MadeUpCache::offsetOf(cache_.images.size());
    }

    /// Local names move out of the image's own table, and leave "<redacted>" behind.
    void addImage(std::size_t index) {
        const MadeUpImage& image = cache_.images[index];
        const std::uint64_t start = MadeUpCache::kBase + MadeUpCache::offsetOf(index);
        const std::uint64_t code = start + MadeUpCache::kCodeOffset;
        const std::size_t firstLocal = locals_.count();
        SymbolTable table;
        for (const MadeUpFunction& function : image.functions) {
            const bool kept = function.isExternal && !function.name.empty();
            table.add(kept ? "_" + function.name : "<redacted>", code + function.offset, kept);
            if (!kept && !function.name.empty()) {
                locals_.add("_" + function.name, code + function.offset, false);
            }
        }
        const std::uint64_t offset = MadeUpCache::offsetOf(index);
        (isSplit_ ? localEntries_.u64(offset) : localEntries_.u32(offset))
            .u32(firstLocal)
            .u32(locals_.count() - firstLocal);

        std::vector<std::string> commands =
            tableCommands(image, table, functionStarts(image, MadeUpCache::kCodeOffset), linkEdit_,
                          linkEditOffset());
        commands.push_back(segment("__TEXT", {start, kPage}, offset, {code, image.codeSize}));
        commands.push_back(segment("__LINKEDIT", {MadeUpCache::kBase + kLinkEditAddress, kPage},
                                   linkEditOffset()));
        text_.raw(machHeader(6, commands)).padTo((index + 1) * kPage);
    }

    std::string locals() const {
        constexpr std::size_t kInfoSize = 24;
        const std::size_t symbolsAt = kInfoSize + localEntries_.size();
        Writer info;
        info.u32(symbolsAt).u32(locals_.count());
        info.u32(symbolsAt + locals_.entries.size()).u32(locals_.strings.size());
        info.u32(kInfoSize).u32(cache_.images.size());
        return info.raw(localEntries_.bytes()).raw(locals_.entries.bytes()).bytes() +
               locals_.strings;
    }

    /// One page: dyld_cache_header and the tables that it points to.
    Writer header(const symbols::Uuid& uuid, bool isMain, const std::vector<Mapping>& mappings,
                  std::uint64_t localsAt = 0) const {
        constexpr std::size_t kSubcachesAt = 0x300;
        constexpr std::size_t kImagesAt = 0x400;
        constexpr std::size_t kPathsAt = 0x800;
        const bool suffixed = cache_.version == CacheVersion::Suffixed;
        const std::size_t size = !isSplit_ ? 0x140 : suffixed ? 0x200 : 0x1c8;
        Writer out;
        out.name("dyld_v1  arm64e").u32(size).u32(mappings.size());
        out.padTo(0x48).u64(localsAt).u64(localsAt > 0 ? locals().size() : 0).uuid(uuid);
        out.padTo(0x88).u64(kImagesAt).u64(isMain ? cache_.images.size() : 0);
        if (isMain && isSplit_) {
            out.padTo(0x188).u32(kSubcachesAt).u32(2).uuid(partUuid(2));
        }
        out.padTo(size);
        for (const Mapping& mapping : mappings) {
            out.u64(MadeUpCache::kBase + mapping.offsetInCache).u64(mapping.size);
            out.u64(mapping.fileOffset).u32(5).u32(5);
        }
        out.padTo(kSubcachesAt);
        for (const int part : {0, 1}) {
            out.uuid(partUuid(part)).u64(part == 0 ? 2 * kPage : kLinkEditAddress);
            out.raw(suffixed ? Writer().name(suffix(part), 32).bytes() : "");
        }
        std::string paths;
        out.padTo(kImagesAt);
        for (std::size_t i = 0; i < cache_.images.size(); ++i) {
            out.uuid(cache_.images[i].uuid).u64(MadeUpCache::kBase + MadeUpCache::offsetOf(i));
            out.u32(kPage).u32(kPathsAt + paths.size());
            paths += cache_.images[i].name + '\0';
        }
        return out.padTo(kPathsAt).raw(paths).padTo(kPage);
    }

    const MadeUpCache& cache_;
    bool isSplit_;
    Writer text_;
    Writer linkEdit_;
    SymbolTable locals_;
    Writer localEntries_;
};

} // namespace

symbols::Uuid madeUpUuid(std::uint8_t seed) {
    symbols::Uuid uuid;
    for (std::uint8_t& byte : uuid.bytes) {
        byte = seed++;
    }
    return uuid;
}

std::string MadeUpCollection::bytes() const {
    constexpr std::uint64_t kSlot = 0x400;
    constexpr std::uint64_t kCodeOffsetBeforeMoving = 0x8000;
    const std::uint64_t linkEditOffset = (images.size() + 1) * kSlot;
    std::vector<std::string> entries{command(0x1b, Writer().uuid(madeUpUuid(0xc0)))};
    Writer headers;
    Writer linkEdit;
    for (std::size_t i = 0; i < images.size(); ++i) {
        const MadeUpImage& image = images[i];
        SymbolTable table;
        for (const MadeUpFunction& function : image.functions) {
            if (!function.name.empty()) {
                table.add("_" + function.name, codeOf(i) + function.offset, function.isExternal);
            }
        }
        const std::uint64_t codeOffset =
            hasStaleStarts ? kCodeOffsetBeforeMoving : codeOf(i) - headerOf(i);
        std::vector<std::string> commands = tableCommands(
            image, table, functionStarts(image, codeOffset), linkEdit, linkEditOffset);
        const symbols::AddressRange code{codeOf(i), image.codeSize};
        commands.push_back(segment("__TEXT", {headerOf(i), kSlot}, (i + 1) * kSlot));
        commands.push_back(segment("__TEXT_EXEC", code, 0, code));
        headers.raw(machHeader(i == 0 ? 2 : 0xb, commands)).padTo((i + 1) * kSlot);

        Writer entry;
        entry.u64(headerOf(i)).u64((i + 1) * kSlot).u32(32).u32(0).name(image.name, 64);
        entries.push_back(command(0x8000'0035, entry));
    }
    Writer file;
    file.raw(machHeader(0xc, entries)).padTo(kSlot);
    return file.raw(headers.bytes()).raw(linkEdit.bytes()).bytes();
}

std::filesystem::path MadeUpCache::write(const std::filesystem::path& folder) const {
    std::filesystem::create_directories(folder);
    std::string main = folder / "dyld_shared_cache_arm64e";
    for (const auto& [suffix, bytes] : CacheWriter(*this).files()) {
        std::ofstream(main + suffix, std::ios::binary) << bytes;
    }
    return main;
}

} // namespace corelane::test
